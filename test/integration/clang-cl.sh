#!/usr/bin/env bash
# The core builds with clang-cl, on the flags that MSVC gets, with no warning.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

# Without GCC's own folders of intrinsics, since clang has its own.
headers=$("$(cached DIVSCALE_MINGW)" -xc++ -fsyntax-only -v /dev/null 2>&1 |
  sed -nE 's,^ (/.*(/c\+\+.*|mingw32/include))$,\1,p' | grep -v ' -' | paste -sd';')
build "$source_dir" clang-cl --toolchain "$here/clang-cl.cmake" -DCMAKE_CXX_COMPILER="$(cached DIVSCALE_CLANG_CL)" \
  -DSYSTEM_HEADERS="$headers" -DDIVSCALE_BUILD_TOOLS=OFF
llvm-nm-14 --defined-only --format=just-symbols clang-cl/lib/divscale.lib | grep '^divscale_' | sort | diff - <(declared_api)

# MSVC needs this for a unity file, and clang-cl does not.
grep '"command".* /bigobj .*divscale_core' clang-cl/compile_commands.json
