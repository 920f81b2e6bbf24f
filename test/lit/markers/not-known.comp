// Values that look as if something were known of them.
// RUN: %{scratch} && %{compile} %s -o in.spv
// RUN: spirv-divscale --guest-mode=100 --nans=any --emit=text in.spv -o - | FileCheck %s
#version 450
layout(binding = 0) buffer Data { uint x, y; uvec2 wide; bool p, q; };

uint amd_add_f32(const uint a, const uint b) { return a; }
uint amd_cvt_f32_f16(const uint a) { return a; }
uvec2 amd_max_f64(const uvec2 a, const uvec2 b) { return a; }
bool amd_cmp_class_f32(const uint a, const uint mask) { return false; }

uint sum(uint a, uint b) { return amd_add_f32(a, b); }

// CHECK: %main = OpFunction
void main() {
  // A half's infinity stays one when it is widened.
  // CHECK: OpFunctionCall %bool %divscale_cmp_class_f32_by_200_normal1_number1_{{[0-9a-f]+}} %
  p = amd_cmp_class_f32(amd_cvt_f32_f16(q ? 0x7c00u : 0x3c00u), 0x200u);

  // Two words that are chosen apart may make a subnormal of two numbers that are none.
  // CHECK: OpFunctionCall %v2uint %divscale_amd_max_f64 %
  wide = amd_max_f64(mix(uvec2(0u), uvec2(1u, 0x3ff00000u), bvec2(p, q)), wide);

  // The shared sum runs on the device, which may give any NaN.
  // CHECK: OpFunctionCall %bool %divscale_cmp_class_f32_by_1_
  q = amd_cmp_class_f32(sum(0x7f800001u, 0u), 1u);
  x = sum(x, y);
}
