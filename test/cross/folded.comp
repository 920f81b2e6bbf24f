// Markers with float carriers whose constant results no shading language has a literal for.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { uvec2 operands[]; };
layout(binding = 1) buffer Out { uvec2 results[]; };

float amd_rcp_f32(const float x) { return x; }
float amd_sqrt_f32(const float x) { return x; }

void main() {
  const uint lane = gl_GlobalInvocationID.x;
  const uint zero = operands[4u * lane].x;
  results[2u * lane] = uvec2(floatBitsToUint(amd_rcp_f32(0.0)), zero);
  results[2u * lane + 1u] = uvec2(floatBitsToUint(amd_sqrt_f32(-1.0)), zero);
}
