// A marker whose operands are all constants becomes a constant, in every carrier.
// RUN: %{scratch} && %{compile} --target-env vulkan1.1 -I%S/../fusion/Inputs %s -o in.spv
// RUN: spirv-divscale --require-fused in.spv -o out.spv && spirv-dis out.spv | FileCheck %s
// RUN: spirv-dis out.spv | sed -n '1,/OpFunctionEnd/p' | grep OpFunctionCall | count 4
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"
layout(binding = 1) buffer Results { float f; uint u; uvec2 pair; uint64_t wide; int narrow; bool flag; };
layout(constant_id = 0) const uint specialised = 1u;

uint amd_mul_f32_flush(uint a, uint b) { return a; }
uint amd_mul_f32_preserve(const uint a, const uint b) { return a; }
uvec2 amd_rcp_f64(const uvec2 x) { return x; }
uint64_t amd_div_f64(const uint64_t n, const double d) { return n; }
int16_t amd_rcp_f16(const int16_t x) { return x; }
uint amd_div_fmas_f32_flush(uint a, uint b, uint c, bool vcc) { return c; }

uint shared_register;
void overwrite() { shared_register = u; }

void main() {
  // CHECK: %main = OpFunction
  // CHECK: OpStore {{.*}} %uint_2{{(_0)?$}}
  u = amd_mul_f32_preserve(1u, 0x40000000u);
  // By pointer, and from one marker to the next.
  // CHECK: OpStore {{.*}} %uint_1090519040
  u = amd_mul_f32_flush(amd_mul_f32_flush(0x40000000u, 0x40000000u), 0x40000000u);
  // CHECK: OpStore {{.*}} %uint_1610612736
  u = amd_div_fmas_f32_flush(0u, 0u, 0x40000000u, true);
  // CHECK: OpStore {{.*}} %ulong_4599676419421066581
  wide = amd_div_f64(0x3ff0000000000000ul, 3.0lf);
  // CHECK: OpSConvert %int %short_n19456
  narrow = amd_rcp_f16(int16_t(0xc400));
  // CHECK: OpStore {{.*}} %true
  bool scales = amd_div_scale_vcc_f32(1.0, 1e-30, 1e30);
  flag = scales;
  // RUN: spirv-dis out.spv | grep 'OpConstantComposite %v2uint %uint_1431655765 %uint_1070945621'
  pair = amd_rcp_f64(uvec2(0u, 0x40080000u));

  // A whole sequence.
  // CHECK: OpStore {{.*}} %float_0_333333343
  float n = 1.0, d = 3.0, sd, sn, r, e, q, rest;
  bool vcc;
  STEPS; FINISH;

  // These only seem constant.
  // CHECK: OpFunctionCall %void %overwrite
  // CHECK-COUNT-3: OpFunctionCall %uint %divscale_mul_f32_preserve
  shared_register = 1u;
  overwrite();
  u = amd_mul_f32_preserve(shared_register, 1u);
  u = amd_mul_f32_preserve(specialised, 1u);
  uint either = 1u;
  if (flag) either = 2u;
  u = amd_mul_f32_preserve(either, 1u);
}
