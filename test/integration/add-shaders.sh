#!/usr/bin/env bash
# divscale_add_shaders compiles, lowers and embeds, and rebuilds just what changed, with Make and with Ninja.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move

# rebuilds STEPS: builds, and requires exactly these steps.
rebuilds() {
  cmake --build build >log || { cat log && return 1; }
  test "$(sed -nE 's/.*((Compiling|Lowering|Embedding) [^ ]+)$/\1/p' log | sort | paste -sd,)" = "$1"
}

# Files are dated by a coarse clock, and an edit in the same tick as the last build's output would go unseen.
mark_edited() {
  touch built
  until [[ $1 -nt built ]]; do touch "$1"; done
}

for generator in 'Unix Makefiles' Ninja; do
  rm -rf project build
  cp -r "$here/shaders" project
  cp "$source_dir"/test/lit/Inputs/{guest-division.comp,imported.spvasm,report-v1.json} project
  cmake -S project -B build -G "$generator" -DCMAKE_PREFIX_PATH="$scratch/prefix"
  cmake --build build --target dump
  build/dump | cmp - build/embedded.shaders/guest-division.comp.spv
  cmake --build build
  "$build_dir/bin/divscale-check-division" build/embedded.shaders/guest-division.comp.spv
  for name in imported includes.comp includes.comp.hlsl; do spirv-val --target-env vulkan1.1 "build/out/$name.spv"; done
  grep '"markers": [1-9]' build/hlsl.json

  rebuilds ''
  mark_edited project/guest-division.comp
  rebuilds 'Compiling guest-division.comp,Embedding guest-division.comp,Lowering guest-division.comp'
  mark_edited project/common.glsl
  rebuilds 'Compiling includes.comp,Lowering includes.comp'
  mark_edited project/report-v1.json
  rebuilds 'Lowering imported,Lowering includes.comp'
  sed -i 's/--exact-round/--exact-div/' project/CMakeLists.txt
  mark_edited project/CMakeLists.txt
  rebuilds 'Lowering imported,Lowering includes.comp'
done
