// Native steps that an earlier step turned into calls still fuse.
// RUN: glslangValidator -V --target-env vulkan1.1 -I%S/Inputs %s -o %t.spv
// RUN: spirv-divscale --exact-div --exact-fma --lower-div-scale --require-fused %t.spv -o %t.out
// RUN: spirv-divscale --exact-div --exact-fma --lower-div-scale --require-fused --denorm32=flush %t.spv -o %t.out

// Unfused, those that flush are made to preserve, like the multiplication that no step replaced.
// RUN: spirv-divscale --exact-div --exact-fma --lower-div-scale --no-fuse --explain %t.spv -o %t.out 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PRESERVE
// RUN: spirv-divscale --exact-div --exact-fma --lower-div-scale --no-fuse --explain --denorm32=flush %t.spv -o %t.out \
// RUN:   2>&1 | FileCheck %s --check-prefix=FLUSH
// PRESERVE: steps made exact 1,
// FLUSH: steps made exact 7,
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

void main() { OPERANDS; STEPS; FINISH; }
