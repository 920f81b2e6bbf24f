// A guest's f32 division with placeholder markers, whose bodies are wrong on purpose. -DBROKEN changes one step.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { uvec2 operands[]; };
layout(binding = 1) writeonly buffer Out { uvec2 results[]; };

uint amd_div_scale_f32(uint s, uint d, uint n) { return s; }
bool amd_div_scale_vcc_f32(uint s, uint d, uint n) { return false; }
uint amd_div_fmas_f32(uint a, uint b, uint c, bool vcc) { return c; }
uint amd_div_fixup_f32(uint q, uint d, uint n) { return q; }
uint amd_rcp_f32(uint x) { return x; }
uint amd_mul_f32(uint a, uint b) { return a; }
uint amd_fma_f32(uint a, uint b, uint c) { return c; }

void main() {
  const uint sign = 0x80000000u;
  uint n = operands[4u * gl_GlobalInvocationID.x].x;
  uint d = operands[4u * gl_GlobalInvocationID.x + 1u].x;

  uint scaled_d = amd_div_scale_f32(d, d, n);
  uint r = amd_rcp_f32(scaled_d);
  bool vcc = amd_div_scale_vcc_f32(n, d, n);
  uint scaled_n = amd_div_scale_f32(n, d, n);
  r = amd_fma_f32(amd_fma_f32(scaled_d ^ sign, r, 0x3f800000u), r, r);
  uint q = amd_mul_f32(scaled_n, r);
#ifndef BROKEN
  q = amd_fma_f32(amd_fma_f32(scaled_d ^ sign, q, scaled_n), r, q);
#endif
  q = amd_div_fmas_f32(amd_fma_f32(scaled_d ^ sign, q, scaled_n), r, q, vcc);

  results[2u * gl_GlobalInvocationID.x] = uvec2(amd_div_fixup_f32(q, d, n), 0u);
  results[2u * gl_GlobalInvocationID.x + 1u] = uvec2(0u);
}
