// OpFmaKHR is a step like Fma, whatever the SPIRV-Headers of the build.
// REQUIRES: current-tools
// RUN: %{scratch}
// RUN: %{compile} --target-env vulkan1.1 -I%S/Inputs %s -o glsl.spv
// RUN: spirv-dis glsl.spv | sed -E 's/OpExtInst (%%float) %%[0-9]+ Fma/OpFmaKHR \1/' \
// RUN:   | sed 's/OpCapability Shader/&\nOpCapability FMAKHR\nOpExtension "SPV_KHR_fma"/' \
// RUN:   | %{current}/spirv-as --target-env vulkan1.1 - -o in.spv
// RUN: %{current}/spirv-dis in.spv | grep OpFmaKHR | count 5
// RUN: for flag in --require-fused --no-fuse; do spirv-divscale $flag in.spv -o out.spv && %{current}/spirv-val out.spv && \
// RUN:   %{current}/spirv-dis out.spv | not grep OpFmaKHR || exit 1; done

// --exact-fma replaces it too. Float controls leave it, since their helper's Fma need not be fused.
// RUN: spirv-divscale --exact-fma --lower-div-scale --stats=- in.spv -o out.spv | grep '"exact_fma": 5,'
// RUN: spirv-divscale --lower-float-controls --lower-div-scale --denorm32=flush in.spv -o out.spv 2>&1 \
// RUN:   | grep 'left to the device.*OpFmaKHR (5)'
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

void main() { OPERANDS; STEPS; FINISH; }
