// A function that only forwarded to a step goes, unless a non-semantic instruction between functions names it.
// RUN: %{scratch}
// RUN: %{compile} --target-env vulkan1.1 -I%S/Inputs %s -o in.spv
// RUN: spirv-divscale --require-fused in.spv --emit=text -o - | not grep forward
// RUN: spirv-dis in.spv | sed -e '/OpExtInstImport/i OpExtension "SPV_KHR_non_semantic_info"' \
// RUN:   -e '/OpExtInstImport/a %%notes = OpExtInstImport "NonSemantic.Notes"' \
// RUN:   -e '$a %%note = OpExtInst %%void %%notes 1 %%forward_f1_' > noted.spvasm
// RUN: spirv-divscale --require-fused noted.spvasm --emit=text -o - | grep '%%forward_f1_ = OpFunction'
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

float forward(const float x) { return amd_rcp_f32(x); }

void main() { OPERANDS; SCALE; r = forward(sd); e = fma(-sd, r, 1.0); r = fma(e, r, r); QUOTIENT; FINISH; }
