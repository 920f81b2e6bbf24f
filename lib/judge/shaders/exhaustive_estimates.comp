// Every operand of the f32 markers that may be 1 ulp from the correctly rounded result. The reference sums Taylor's series
// in doubles, to some 50 bits. The host points the call in main at one of the op_ functions, and gives its placeholder
// the marker's name.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "sweep.glsl"
#include "reference_markers.glsl"

const double LN2 = 0.693147180559945309417lf, HALF_PI = 1.57079632679489661923lf;

// Not a conversion, which may flush.
double value_of(uint x) { return to_f64(unpackUint2x32(reference_to_double(x))); }

uint nearest(double x) {
  const uint64_t bits = packUint2x32(from_f64(x));
  const uint64_t m = bits & (1ul << 52) - 1ul | 1ul << 52;
  return x == 0.0lf ? 0u : rounded(uint(bits >> 32) & SIGN, m, int(bits >> 52 & 2047ul) - 1023 - 52);
}

// The result, and whether it must be exact.
struct Reference { uint bits; bool is_exact; };

Reference reference_exp(uint x) {
  if (is_nan(x)) return Reference(passed(x), true);
  if (x > 0xc2fc0000u) return Reference(0u, true);
  if (x < SIGN && x >= 0x43000000u) return Reference(INF, true);
  const double whole = floor(value_of(x) + 0.5lf), t = (value_of(x) - whole) * LN2;
  double sum = 1.0lf;
  for (int k = 14; k > 0; k--) sum = 1.0lf + sum * t * (1.0lf / k);
  return Reference(nearest(sum) + (uint(int(whole)) << M), t == 0.0lf);
}

// ln(m) is twice the inverse hyperbolic tangent of (m - 1) / (m + 1).
Reference reference_log(uint x) {
  if (is_nan(x)) return Reference(passed(x), true);
  if (e(x) == 0) return Reference(SIGN | INF, true);
  if (x >= INF) return Reference(x == INF ? INF : QNAN, true);
  const int k = e(x) - BIAS + int((x & QUIET) != 0u);
  const double m = value_of(x - (uint(k) << M));
  double t = (m - 1.0lf) / (m + 1.0lf), sum = 0.0lf;
  t += ((m - 1.0lf) - t * (m + 1.0lf)) / (m + 1.0lf);  // Vulkan promises a quotient only the precision of an f32
  for (int n = 23; n > 0; n -= 2) sum = sum * t * t + 1.0lf / n;
  return Reference(nearest(k + 2.0lf / LN2 * t * sum), m == 1.0lf);
}

Reference clamped(Reference r) { return Reference(infinity_to(r.bits, INF - 1u), r.is_exact); }

// The sine, `shift` quarter turns on.
Reference reference_wave(uint x, int shift) {
  if (magnitude(x) >= INF) return Reference(is_nan(x) ? passed(x) : QNAN, true);
  if (magnitude(flushed(x)) == 0u) return Reference(shift == 0 ? x & SIGN : UNIT, true);
  const double quarters = e(x) >= BIAS + M ? 0.0lf : 4.0lf * value_of(x), whole = floor(quarters + 0.5lf);
  const double t = (quarters - whole) * HALF_PI;
  const int quadrant = int(whole) + shift;
  double sine = 1.0lf, cosine = 1.0lf;
  for (int n = 18; n > 0; n -= 2) {
    sine = 1.0lf - sine * t * t * (1.0lf / (n * (n + 1)));
    cosine = 1.0lf - cosine * t * t * (1.0lf / (n * (n - 1)));
  }
  const double wave = (quadrant & 1) != 0 ? cosine : sine * t;
  return Reference(nearest((quadrant & 2) != 0 ? -wave : wave), t == 0.0lf);
}

uint on_gfx7(uint x) { return magnitude(x) > 0x43800000u && magnitude(x) < INF ? 0u : x; }

#define ESTIMATE(name, reference, ceiling)                                                                     \
  uint MARKER(name)(const uint p) { return 0u; }                                                               \
  void op_##name() {                                                                                           \
    FOR_EACH_CASE(x) {                                                                                         \
      const Reference wanted = reference;                                                                      \
      const uint got = MARKER(name)(x);                                                                        \
      const bool is_near = !wanted.is_exact && got - wanted.bits + 1u <= 2u && magnitude(got) <= ceiling;      \
      expect(got == wanted.bits || is_near, x, 0u, got, wanted.bits);                                          \
      note_estimate(x, got, got != wanted.bits);                                                               \
    }                                                                                                          \
  }

ESTIMATE(every_exp, reference_exp(x), INF - 1u)
ESTIMATE(every_log, reference_log(x), INF - 1u)
ESTIMATE(every_log_clamp, clamped(reference_log(x)), INF - 1u)
ESTIMATE(every_sin, reference_wave(x, 0), UNIT)
ESTIMATE(every_cos, reference_wave(x, 1), UNIT)
ESTIMATE(every_sin_gfx7, reference_wave(on_gfx7(x), 0), UNIT)
ESTIMATE(every_cos_gfx7, reference_wave(on_gfx7(x), 1), UNIT)
