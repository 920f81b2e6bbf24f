#version 450
#extension GL_GOOGLE_include_directive : require
#include "divscale/divscale.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { uvec2 operands[]; };
layout(binding = 1) writeonly buffer Out { uvec2 results[]; };

#define lane gl_GlobalInvocationID.x
#define PAIR uvec2
#define TO_FLOAT uintBitsToFloat
#define FROM_FLOAT floatBitsToUint
#include "headers.inl"

void main() {
  results[2u * lane + 1u] = uvec2(0u);
  chosen();
}
