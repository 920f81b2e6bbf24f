#!/usr/bin/env bash
# FetchContent builds only the core, with the other compiler and no exceptions, to byte-identical output.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

mkdir repository
cp -r "$source_dir"/{CMakeLists.txt,cmake,docs,lib,test,tools} repository
git -C repository init --quiet --initial-branch=main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m test

other_compiler=clang++
if grep -q 'COMPILER_ID "Clang"' "$build_dir"/CMakeFiles/*/CMakeCXXCompiler.cmake; then other_compiler=g++; fi
install_and_move
build "$here/fetched" fetched -DURL="file://$scratch/repository" -DCMAKE_CXX_COMPILER=$other_compiler \
  -DCMAKE_CXX_FLAGS='-fno-exceptions -fno-rtti' -DDIVSCALE_EXECUTABLE="$scratch/prefix/bin/spirv-divscale"
check_example fetched/backend

python3 "$source_dir/test/fuzz/make_corpus.py" corpus
build_digest_with_pkg_config digest
./digest corpus/* >want.txt
grep -q 'status 0, fused 1' want.txt
fetched/digest corpus/* | diff - want.txt
