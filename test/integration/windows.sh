#!/usr/bin/env bash
# The core cross-compiles to a Windows DLL that exports just its C API, with no SPIRV-Tools or Vulkan to be found.
# SPIRV-Headers are the host's. With a third argument of wine, it must give the same bytes there.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

# Unoptimised, it has so many sections that linking takes longer than optimising does.
compiler=$(cached DIVSCALE_MINGW)
build "$source_dir" windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER="$compiler" -DBUILD_SHARED_LIBS=ON \
  -DCMAKE_CXX_FLAGS='-O1 -pedantic-errors' -DDIVSCALE_BUILD_TOOLS=OFF \
  -DCMAKE_FIND_ROOT_PATH="$scratch/sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
# A debug build needs this.
grep '"command".* -Wa,-mbig-obj .*divscale_core' windows/compile_commands.json
x86_64-w64-mingw32-objdump -p windows/bin/libdivscale.dll |
  sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/.*[0-9]\] //p' | sort | diff - <(declared_api)

if [[ ${3:-} == wine ]]; then
  "${compiler/g++/gcc}" -DDIVSCALE_SHARED "$here/c-user/digest.c" -I"$source_dir/lib/include" windows/lib/libdivscale.dll.a \
    -o windows/bin/digest.exe
  copy_mingw_runtime "$compiler" windows/bin
  expect_same_digest under_wine windows/bin/digest.exe
fi

# MinGW accepts these, but MSVC does not.
mapfile -t core < <(find "$source_dir/lib" -mindepth 1 -maxdepth 1 -type d ! -name opt ! -name device ! -name include ! -name rust)
if grep -rnE '__int128|__builtin_|__attribute__|__extension__|__typeof__' "${core[@]}"; then exit 1; fi
