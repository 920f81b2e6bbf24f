// Lowering the float controls first leaves placeholders alone, and native steps where fusion finds them.
// RUN: %{compile} --target-env vulkan1.1 -I%S/../fusion/Inputs %s -o %t.spv
// RUN: for mode in flush preserve; do \
// RUN:   flags="--lower-float-controls --lower-div-scale --require-fused --denorm32=$mode"; \
// RUN:   spirv-divscale $flags --stats=%t.json %t.spv -o %t.out && FileCheck %s < %t.json && \
// RUN:   spirv-divscale $flags %t.out -o - | cmp - %t.out || exit 1; \
// RUN: done
// CHECK: "fused": 1,
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

void main() { OPERANDS; STEPS; FINISH; }
