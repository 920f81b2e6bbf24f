#!/usr/bin/env bash
# The core cross-compiles to a Windows DLL that exports just its C API, with no SPIRV-Tools or Vulkan to be found.
# A third argument names Wine, under which it must give the same bytes.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

# The target's compiler must not see the host's other headers.
headers=$(sed -n 's/^SPIRV-Headers_DIR:PATH=//p' "$build_dir/CMakeCache.txt")
mkdir -p sysroot/{include,share/cmake}
cp -r "$headers" sysroot/share/cmake/
cp -r "$headers/../../../include/spirv" sysroot/include/

# Unoptimised, it has so many sections that linking takes longer than optimising does.
compiler=$(sed -n 's/^DIVSCALE_MINGW:FILEPATH=//p' "$build_dir/CMakeCache.txt")
build "$source_dir" windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER="$compiler" -DBUILD_SHARED_LIBS=ON \
  -DCMAKE_CXX_FLAGS='-O1 -pedantic-errors -Wa,-mbig-obj' -DDIVSCALE_BUILD_TOOLS=OFF \
  -DCMAKE_FIND_ROOT_PATH="$scratch/sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY -DCMAKE_PREFIX_PATH=/
x86_64-w64-mingw32-objdump -p windows/bin/libdivscale.dll |
  sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/.*[0-9]\] //p' | sort | diff - <(declared_api)

if [[ -n ${3:-} ]]; then
  "${compiler/g++/gcc}" -DDIVSCALE_SHARED "$here/c-user/digest.c" -I"$source_dir/lib/include" windows/lib/libdivscale.dll.a \
    -o windows/bin/digest.exe
  for library in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do cp "$("$compiler" -print-file-name=$library.dll)" windows/bin; done
  export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  expect_same_digest "$3" windows/bin/digest.exe
  wineserver --wait
fi

# MinGW accepts these, but MSVC does not.
mapfile -t core < <(find "$source_dir/lib" -mindepth 1 -maxdepth 1 -type d ! -name opt ! -name device ! -name include ! -name rust)
if grep -rnE '__int128|__builtin_|__attribute__|__extension__|__typeof__' "${core[@]}"; then exit 1; fi
