// What is known of an operand picks a smaller helper. Its name says what, with the operands as bits.
// RUN: %{scratch} && %{compile} %s -o in.spv
// RUN: spirv-divscale --guest-mode=1c0 --trust-ieee --emit=text in.spv -o - | FileCheck %s
// RUN: spirv-divscale --guest-mode=3c0 --emit=text in.spv -o - | FileCheck %s --check-prefix=IEEE --implicit-check-not=omod
#version 450
layout(binding = 0) buffer Data { float x, y; uint k, half_bits; bool flag; };

float amd_mul_f32(const float a, const float b) { return a; }
float amd_add_f32(float a, float b) { return a; }
float amd_fma_f32(const float a, const float b, const float c) { return a; }
float amd_max_f32(const float a, const float b) { return a; }
uint amd_min_f32(const uint a, const uint b) { return a; }
uint amd_min_f16(const uint a, const uint b) { return a; }
float amd_clamp_f32(const float x) { return x; }
float amd_omod_f32(float x, uint field) { return x; }
bool amd_cmp_f32(const float a, const float b, const uint predicate) { return false; }

void main() {
  // CHECK: %main = OpFunction
  // CHECK: OpFunctionCall %float %divscale_mul_f32_flush_noieee_trusting_hiding3_{{[0-9a-f_]*}} %
  // CHECK: OpFunctionCall %float %divscale_max_f32_flush_noieee_normal1_{{[0-9a-f_]*}} %
  float product = amd_mul_f32(x, y);
  x = amd_max_f32(product, y);

  // By pointer, and through a sign change.
  // CHECK: OpFunctionCall %float %divscale_add_f32_flush_noieee_trusting_hiding2_normal3_number2_finite2
  float clamped = amd_clamp_f32(product);
  x = amd_add_f32(product, -clamped);
  // CHECK: OpFunctionCall %uint %divscale_min_f32_flush_noieee_normal1_number1_finite1
  k = amd_min_f32(floatBitsToUint(clamped) ^ 0x80000000u, k);

  // Not as another width, nor after the shader's own arithmetic, nor on one path alone.
  // CHECK: OpFunctionCall %uint %divscale_amd_min_f16
  half_bits = amd_min_f16(floatBitsToUint(clamped), half_bits);
  // CHECK: OpFunctionCall %float %divscale_amd_max_f32
  x = amd_max_f32(clamped * x, y);
  // CHECK: OpFunctionCall %float %divscale_amd_max_f32
  if (flag) product = y;
  x = amd_max_f32(product, y);

  // A driver may fold a constant zero away, so that is hidden from it. An everyday constant is not.
  // CHECK: OpFunctionCall %float %divscale_mul_f32_flush_noieee_trusting_hiding3_normal2_number2_finite2
  // CHECK: OpFunctionCall %float %divscale_mul_f32_flush_noieee_trusting_hiding0_normal3_number2_finite2
  x = amd_mul_f32(amd_mul_f32(x, 0.0), 3.0);

  // Of two constant factors, which it might multiply first, it sees one.
  // CHECK: OpFunctionCall %float %divscale_fma_f32_flush_noieee_trusting_hiding5_normal3_number3_finite3
  x = amd_fma_f32(1.1, 1.3, y);

  // CHECK: OpFunctionCall %bool %divscale_cmp_f32_flush_by_3_
  flag = amd_cmp_f32(x, y, 0x13u);

  // CHECK: OpFunctionCall %float %divscale_omod_f32_flush_noieee_by_2_
  x = amd_omod_f32(x, 2u);
  // CHECK-NOT: OpFunctionCall
  // CHECK: OpFunctionEnd
  y = amd_omod_f32(y, 4u);
  // IEEE: %main = OpFunction
}
