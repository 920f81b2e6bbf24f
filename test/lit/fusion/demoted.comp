// An f64 division whose steps are not done in doubles is wrong, however the values get there and back.
// RUN: for form in BITS CONVERSION CALL MARKERS MASK; do \
// RUN:   %{compile} --target-env vulkan1.1 -I%S/Inputs -DBY_$form %s -o %t.spv && \
// RUN:   spirv-divscale --stats=- %t.spv -o %t.out 2> %t.log | FileCheck %s && \
// RUN:   FileCheck %s --check-prefix=LOG < %t.log || exit 1; \
// RUN: done
// CHECK:      "inexact": [
// CHECK:      "reason": "an operand of this div_fmas derives from a pre-scale through code that is not known to be exact
// CHECK-NEXT: "remedy": "call amd_rcp, amd_mul and amd_fma for the steps
// LOG: warning: the steps before div_fmas %{{[0-9]+}} are not known to be exact{{.*}}call the markers

// RUN: %{compile} --target-env vulkan1.1 -I%S/Inputs %s -o %t.spv && spirv-divscale --no-fuse %t.spv -o %t.out 2>&1 | count 0
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

#if defined(BY_BITS) || defined(BY_CALL)
#define T float
float narrow(double x) {
  uvec2 v = unpackDouble2x32(x);
#ifdef BY_CALL
  while (v.y > 0xfff00000u) v.y--;  // a loop keeps the analysis out
#endif
  return REAL(v.y & 0x80000000u | v.y - 0x38000000u << 3 & 0x7fffffffu | v.x >> 29);
}
double widen(float x) { return packDouble2x32(uvec2(BITS(x) << 29, BITS(x) & 0x80000000u | (BITS(abs(x)) >> 3) + 0x38000000u)); }
#elif defined(BY_CONVERSION) || defined(BY_MARKERS)
#define T float
#define narrow float
#define widen double
#else
#define T double
#define widen
#ifdef BY_MASK
#define narrow(x) packDouble2x32(unpackDouble2x32(x) & uvec2(0xe0000000u, 0xffffffffu))
#else
#define narrow
#endif
#endif

void main() {
  const double n = data[0], d = data[1];
  const T y = narrow(amd_div_scale_f64(d, d, n)), x = narrow(amd_div_scale_f64(n, d, n));
#ifdef BY_MARKERS
  const T r = amd_rcp_f32(y), q = amd_mul_f32(x, r), rest = amd_fma_f32(-y, q, x);
#else
  const T r = T(1) / y, q = x * r, rest = fma(-y, q, x);
#endif
  const double last = amd_div_fmas_f64(widen(rest), widen(r), widen(q), amd_div_scale_vcc_f64(n, d, n));
  data[2] = float(amd_div_fixup_f64(last, d, n));
}
