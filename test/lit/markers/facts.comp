// The facts follow values around loops, through calls, into either end of a word and over two registers.
// RUN: %{scratch} && %{compile} %s -o in.spv
// RUN: spirv-divscale --guest-mode=100 --emit=text in.spv -o - | FileCheck %s
#version 450
layout(binding = 0) buffer Data { uint x, y, count; uvec2 wide; bool flag; };

uint amd_mul_f32(const uint a, const uint b) { return a; }
uint amd_max_f32(const uint a, const uint b) { return a; }
uint amd_min_f32(const uint a, const uint b) { return a; }
uint amd_clamp_f32(const uint a) { return a; }
uint amd_mul_f16(const uint a, const uint b) { return a; }
uint amd_max_f16(const uint a, const uint b) { return a; }
uvec2 amd_mul_f64(const uvec2 a, const uvec2 b) { return a; }
uvec2 amd_max_f64(const uvec2 a, const uvec2 b) { return a; }

uint product() { return amd_mul_f32(x, y); }
uint shared_minimum(uint a, uint b) { return amd_min_f32(a, b); }

// CHECK: %main = OpFunction
void main() {
  // CHECK: OpFunctionCall %uint %divscale_max_f32_flush_noieee_normal1_{{[0-9a-f]+}} %
  uint carried = 0u;
  for (uint i = 0; i < count; ++i) {
    y = amd_max_f32(carried, y);
    carried = product();
  }

  // What is no longer true in a later round is not known in the first.
  // CHECK: OpFunctionCall %uint %divscale_amd_max_f32 %
  uint older = 0u, newer = 0u;
  for (uint i = 0; i < count; ++i) {
    y = amd_max_f32(older, y);
    older = newer;
    newer = x;
  }

  // CHECK: OpFunctionCall %uint %divscale_max_f16_flush_noieee_normal3_{{[0-9a-f]+}} %
  const uint halves = amd_mul_f16(x, y) | amd_mul_f16(y, count) << 16;
  x = amd_max_f16(halves, halves >> 16);
  // CHECK: OpFunctionCall %uint %divscale_max_f16_flush_noieee_normal1_{{[0-9a-f]+}} %
  const uint mixed = bitfieldInsert(x, amd_mul_f16(x, y), 16, 16);
  x = amd_max_f16(bitfieldExtract(mixed, 16, 16), mixed);

  // CHECK: OpFunctionCall %v2uint %divscale_max_f64_flush_noieee_normal1_{{[0-9a-f]+}} %
  uint low = 0u, high = 0u;
  if (flag) {
    const uvec2 square = amd_mul_f64(wide, wide);
    low = square.x;
    high = square.y;
  }
  wide = amd_max_f64(uvec2(low, high), wide);
  // A zero with another low word is a subnormal.
  // CHECK: OpFunctionCall %v2uint %divscale_amd_max_f64 %
  wide = amd_max_f64(uvec2(x, high), wide);

  // A shared function knows what holds at all its calls.
  // CHECK: %shared_minimum{{.*}} = OpFunction
  // CHECK: OpFunctionCall %uint %divscale_min_f32_flush_noieee_normal1_{{[0-9a-f]+}} %
  x = shared_minimum(product(), product());
  y = shared_minimum(amd_clamp_f32(product()), y);
}
