// OpFmaKHR is a step like Fma, whatever the SPIRV-Headers of the build.
// REQUIRES: current-tools
// RUN: %{scratch}
// RUN: %{compile} --target-env vulkan1.1 -I%S/Inputs %s -o glsl.spv
// RUN: spirv-dis glsl.spv | sed -E 's/OpExtInst (%%float) %%[0-9]+ Fma/OpFmaKHR \1/' \
// RUN:   | sed 's/OpCapability Shader/&\nOpCapability FMAKHR\nOpExtension "SPV_KHR_fma"/' \
// RUN:   | %{current}/spirv-as --target-env vulkan1.1 - -o in.spv
// RUN: %{current}/spirv-dis in.spv | grep OpFmaKHR | count 5
// RUN: spirv-divscale --require-fused in.spv -o out.spv && %{current}/spirv-val out.spv

// Helpers then use it too, since it is promised to be fused. Under RoundingModeRTE that is all that --trust-fma says.
// RUN: spirv-divscale --trust-fma in.spv -o - | %{current}/spirv-dis - | FileCheck %s --implicit-check-not=' Fma '
// RUN: %{current}/spirv-dis out.spv | not grep div_f32_preserve_fma
// RUN: %{current}/spirv-dis in.spv | sed '/OpExecutionMode/a OpExecutionMode %main RoundingModeRTE 32' \
// RUN:   | sed 's/OpCapability FMAKHR/OpCapability RoundingModeRTE\n&/; /SPV_KHR_fma/a OpExtension "SPV_KHR_float_controls"' \
// RUN:   | %{current}/spirv-as --target-env vulkan1.1 - -o nearest.spv
// RUN: spirv-divscale nearest.spv -o - | %{current}/spirv-dis - | FileCheck %s --implicit-check-not=' Fma '
// CHECK: divscale.div_f32_preserve_fma
// CHECK: OpFmaKHR

// Beside doubles, the capability says nothing of f32 once no such instruction is left.
// RUN: spirv-dis glsl.spv | sed 's/OpCapability Shader/&\nOpCapability Float64\nOpCapability FMAKHR\nOpExtension "SPV_KHR_fma"/' \
// RUN:   | %{current}/spirv-as --target-env vulkan1.1 - -o doubles.spv
// RUN: spirv-divscale doubles.spv -o - | %{current}/spirv-dis - | not grep OpFmaKHR

// The other steps replace it, as they do Fma.
// RUN: spirv-divscale --exact-fma --lower-div-scale --stats=- in.spv -o out.spv | grep '"exact_fma": 5,'
// RUN: spirv-divscale --lower-float-controls --lower-div-scale --denorm32=flush --stats=- in.spv -o out.spv \
// RUN:   | grep '"left_to_device": \[\]'
// RUN: spirv-divscale --lower-float-controls --lower-div-scale=no-fuse --for-cross-compiler --denorm32=flush in.spv -o - \
// RUN:   | %{current}/spirv-dis - | not grep controlled_fma
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

void main() { OPERANDS; STEPS; FINISH; }
