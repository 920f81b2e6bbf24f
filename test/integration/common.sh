# shellcheck shell=bash
# Sourced by each script here, whose arguments are the source and the build folder. Moves to a temporary folder.
set -euxo pipefail
source_dir=$1 build_dir=$2
here=$source_dir/test/integration
scene=$source_dir/docs/examples/backend/scene
same_picture='^measured: .* and 0 have other bits'
scratch=$(mktemp -d "${TMPDIR:-/tmp}/divscale test.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# Builds of the core beyond the main one are cheap: unoptimised, and in one translation unit.
quick=(-DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DDIVSCALE_WERROR=ON)

# cached VARIABLE: its value in the main build.
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build_dir/CMakeCache.txt"; }

# build SOURCE BINARY [FLAG]...
build() {
  cmake -S "$1" -B "$2" "${quick[@]}" --no-warn-unused-cli "${@:3}"
  cmake --build "$2"
}

# Installs, then moves the tree to ./prefix, so that nothing can depend on where it was.
install_and_move() {
  cmake --install "$build_dir" --prefix "$scratch/first-prefix"
  mv first-prefix prefix
}

# Commits the working tree to ./repository.
make_repository() {
  mkdir repository
  cp -r "$source_dir"/{CMakeLists.txt,Cargo.toml,LICENSE,cmake,docs,lib,test,tools} repository
  git -C repository init --quiet --initial-branch=main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m test
}

# expect_same_digest COMMAND...: another build of c-user/digest.c gives the bytes that the main one does.
expect_same_digest() {
  "$@" "$build_dir"/test/integration/corpus/* | tr -d '\r' | diff - "$build_dir/test/integration/digest.txt"
}

# copy_mingw_runtime COMPILER FOLDER
copy_mingw_runtime() {
  local library
  for library in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do cp "$("$1" -print-file-name=$library.dll)" "$2"; done
}

# under_wine PROGRAM [ARGUMENT]... leaves no process behind.
under_wine() (
  export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  trap 'wineserver --wait' EXIT
  "$(cached DIVSCALE_WINE)" "$@"
)

# check_example COMMAND... draws the example's scene. A probe is slow, so it starts from the profile that the example's
# own test stored.
check_example() {
  cp "$build_dir/test/example/system/profile.txt" .
  with_lavapipe "$@" gfx7 "$scene/cover.s" "$scene/night.s" | grep "$same_picture"
  cmp profile.txt "$build_dir/test/example/system/profile.txt"
}

with_lavapipe() { "$source_dir/test/device/with-driver" "$(cached DIVSCALE_SYSTEM_LAVAPIPE)" "$@"; }

# The README's main job and the example, with only what a prefix holds.
check_prefix() {
  if grep -rIlF -e "$source_dir/" -e "$build_dir/" "$1"/lib*/{cmake,pkgconfig}; then return 1; fi
  python3 "$source_dir/tools/guest/demo.py" "$1"
  build "$1/share/doc/divscale/docs/examples/backend" example -DCMAKE_PREFIX_PATH="$1"
  check_example example/backend
}

# Compiles c-user/digest.c with what pkg-config says about ./prefix.
build_digest_with_pkg_config() {
  local flags
  # shellcheck disable=SC2162  # pkg-config escapes spaces with backslashes
  read -a flags <<<"$(PKG_CONFIG_PATH=$(dirname prefix/lib*/pkgconfig/divscale.pc) pkg-config --cflags --libs divscale)"
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$here/c-user/digest.c" "${flags[@]}" -o "$1"
  export LD_LIBRARY_PATH=$scratch/prefix/lib
}

compile_guest_division() { glslangValidator --quiet -V "$source_dir/test/lit/Inputs/guest-division.comp" -o "$1"; }

declared_api() {
  sed -n 's/^DIVSCALE_API .*[ *]\(divscale_[a-z0-9_]*\)(.*/\1/p' "$source_dir/lib/include/divscale/divscale.h" | sort
}
