#!/usr/bin/env bash
# FetchContent builds only the core and the probe runner, with the other compiler and no exceptions, to byte-identical output.
# A third argument of libc++ has clang use that.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

make_repository
other_compiler=clang++
if grep -q 'COMPILER_ID "Clang"' "$build_dir"/CMakeFiles/*/CMakeCXXCompiler.cmake; then other_compiler=g++; fi
cxx_flags='-fno-exceptions -fno-rtti'
if [[ $other_compiler == clang++ && ${3:-} == libc++ ]]; then cxx_flags+=' -stdlib=libc++'; fi
install_and_move
build "$here/fetched" fetched -DURL="file://$scratch/repository" -DCMAKE_CXX_COMPILER=$other_compiler \
  -DCMAKE_CXX_FLAGS="$cxx_flags" -DDIVSCALE_EXECUTABLE="$scratch/prefix/bin/spirv-divscale"
check_example fetched/backend/backend
spirv-dis fetched/host_shaders.shaders/tiles.comp.spv | grep divscale.div_f32

expect_same_digest fetched/digest
