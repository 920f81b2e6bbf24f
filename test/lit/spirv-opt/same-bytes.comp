// The tool, the plugin, the real pass and the library give the same bytes for every order of the steps, on a module that
// declares its mode.
// REQUIRES: plugin, current-tools, real-pass
// RUN: %{scratch} && %{compile} --target-env vulkan1.2 -I%S/../fusion/Inputs %s -o plain.spv
// RUN: spirv-dis plain.spv | sed -e 's/OpCapability Shader/& OpCapability DenormFlushToZero/' \
// RUN:   -e 's/LocalSize 64 1 1/& OpExecutionMode %%main DenormFlushToZero 32/' | spirv-as --target-env vulkan1.2 - -o in.spv
// RUN: %{python} -c 'import itertools, sys; print(*map(" ".join, itertools.permutations(sys.argv[1:])), sep="\n")' \
// RUN:   --lower-div-scale --exact-round --exact-div --exact-fma --lower-float-controls > orders && count 120 < orders
// RUN: plugin() { LD_PRELOAD=%{build}/lib/libdivscale-spirv-opt.so %{current}/spirv-opt "$@"; }
// RUN: while read -r steps; do divscale-run-library $steps < in.spv > want.spv || exit 1; \
// RUN:   spirv-dis want.spv | not grep 'f32_preserve' || exit 1; \
// RUN:   for route in spirv-divscale plugin divscale-spirv-opt; do \
// RUN:     $route $steps in.spv -o - | cmp - want.spv || exit 1; done; done < orders
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

void main() {
  OPERANDS; STEPS; FINISH;
  data[3] = floor(fma(n, d, data[4]) / data[5]) * n + d;
}
