// A translator that calls a marker for every instruction, and for every modifier.
// RUN: %{scratch}
// RUN: lower() { %{compile} $1 %s -o in.spv && spirv-divscale --require-fused --explain --emit=text "${@:2}" in.spv -o - 2>&1; }
// RUN: for mode in 1c0 0 10 2a0 3f0 8000cc; do lower -DFIELD=0u --guest-mode=$mode | FileCheck %s || exit 1; done
// CHECK-NOT: warning
// CHECK-NOT: {{omod|div_scale|div_fmas|fma_f32}}
// CHECK: "divscale.div_f32_
// CHECK-NOT: {{omod|div_scale|div_fmas|fma_f32}}

// Any field will do where the mode turns the modifier off.
// RUN: lower -DFIELD=field --guest-mode=3c0 | FileCheck %s
// RUN: lower -DFIELD=1u --guest-mode=1f0 | FileCheck %s
// RUN: { lower -DFIELD=field --guest-mode=1c0 || true; } | grep 'is an output modifier that may change it'
// RUN: { lower -DFIELD=1u --guest-mode=1c0 || true; } | grep 'is an output modifier that may change it'

// The steps may have a mode of their own, but every one must round to nearest.
// RUN: lower '-DFIELD=0u -Damd_fma_f32=amd_fma_f32_mode1f0' --guest-mode=1c0 | FileCheck %s
// RUN: lower '-DFIELD=0u -Damd_rcp_f32=amd_rcp_f32_mode1c3' --guest-mode=1c0 | FileCheck %s
// RUN: for name in mul fma div_scale div_fmas div_fixup; do \
// RUN:   { lower "-DFIELD=0u -Damd_${name}_f32=amd_${name}_f32_mode1c1" --guest-mode=1c0 || true; } | \
// RUN:   grep 'is not fused: .* does not round to nearest even' || exit 1; done
// RUN: { lower '-DFIELD=0u -Damd_div_scale_f32=amd_div_scale_f32_mode1e0' --guest-mode=1d0 || true; } | grep 'flushes subnormals'
#version 450
layout(binding = 0) buffer Data { uint data[2], field; };

uint amd_div_scale_f32(uint s, uint d, uint n) { return s; }
bool amd_div_scale_vcc_f32(uint s, uint d, uint n) { return false; }
uint amd_div_fmas_f32(uint a, uint b, uint c, bool vcc) { return c; }
uint amd_div_fixup_f32(uint q, uint d, uint n) { return q; }
uint amd_rcp_f32(uint x) { return x; }
uint amd_mul_f32(uint a, uint b) { return a; }
uint amd_sub_f32(uint a, uint b) { return a; }
uint amd_fma_f32(uint a, uint b, uint c) { return c; }
uint amd_omod_f32(uint x, uint omod) { return x; }
uint amd_clamp_f32(uint x) { return x; }

uint modified(uint x, uint multiplier, bool clamps) {
  x = amd_omod_f32(x, multiplier);
  return clamps ? amd_clamp_f32(x) : x;
}
#define V(value) modified(value, FIELD, false)

void main() {
  uint n = data[0], d = data[1];
  uint sd = V(amd_div_scale_f32(d, d, n)), sn = V(amd_div_scale_f32(n, d, n));
  bool vcc = amd_div_scale_vcc_f32(n, d, n);
  uint r = V(amd_rcp_f32(sd ^ 0u)), minus = V(amd_sub_f32(0u, sd));
  r = V(amd_fma_f32(V(amd_fma_f32(minus, r, 0x3f800000u)), r, r));
  uint q = V(amd_mul_f32(sn, r));
  q = V(amd_fma_f32(V(amd_fma_f32(sd ^ 0x80000000u, q, sn)), r, q));
  q = V(amd_div_fmas_f32(V(amd_fma_f32(minus, q, sn)), r, q, vcc));
  data[0] = amd_div_fixup_f32(q, d, n);
}
