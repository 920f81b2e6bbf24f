// Sweeps whose cases are made and judged on the device. The host points the call in main at one of the op_ functions.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "sweep.glsl"

void expect_quotient(U n, U d) {
  const U got = UNCARRY(MARKER(amd_div)(CARRY(n), CARRY(d))), wanted = reference_div(n, d);
  expect(got == wanted, n, d, got, wanted);
}

#if WIDTH == 16
void op_quotients() { FOR_EACH_CASE(i) expect_quotient(i & 0xffffu, i >> 16); }
#else

// 0 to 3, the four largest, the four around a half, and four with alternating bits.
U boundary_fraction(U which) {
  const U k = which & 3, kind = which >> 2 & 3, fifth = (HIDDEN - 1) / 5;
  return kind == 0 ? k : kind == 1 ? HIDDEN - 1 - k : kind == 2 ? QUIET - 2 + k : k < 2 ? (k + 1) * (HIDDEN / 3) : fifth << (k - 1);
}

// From the index's low bits: two fractions, then each operand's exponent and sign.
const int TOP_BITS = WIDTH - M, PAIR_BITS = 8 + 2 * TOP_BITS;
U pair_numerator(U i) { return (i >> 8) << M | boundary_fraction(i); }
U pair_divisor(U i) { return (i >> 8 + TOP_BITS) << M | boundary_fraction(i >> 4); }

void op_exponents_div() { FOR_EACH_CASE(i) expect_quotient(pair_numerator(i), pair_divisor(i)); }

void sweep_scale(bool manual) {
  FOR_EACH_CASE(i) {
    const U n = pair_numerator(i), d = pair_divisor(i), s = i >> PAIR_BITS == 0 ? n : d;
    bool flag;
    const U got = UNCARRY(MARKER(amd_div_scale)(CARRY(s), CARRY(d), CARRY(n)));
    const U wanted = reference_scale(s, d, n, manual, flag);
    expect(got == wanted && MARKER(amd_div_scale_vcc)(CARRY(s), CARRY(d), CARRY(n)) == flag, n, d, got, wanted);
  }
}
void op_exponents_scale() { sweep_scale(false); }
void op_exponents_scale_manual() { sweep_scale(true); }
#endif

#if WIDTH == 32
// Checks the numerators 1.first up to 1.last, all on one side of the divisor. The right significand Q and remainder R
// of N * 2^shift + D / 2 = Q * D + R are carried from each N to the next, so the check costs a few additions.
void sweep_numerators(uint first, uint last, uint fraction) {
  const uint divisor = HIDDEN | fraction, d = UNIT | fraction;
  const int shift = first < fraction ? M + 1 : M;
  uint wanted = (HIDDEN | first) / divisor, remainder = (HIDDEN | first) % divisor;
  for (int i = 0; i < shift; i++) wanted = 2u * wanted + 2u * remainder / divisor, remainder = 2u * remainder % divisor;
  wanted += (remainder + divisor / 2u) / divisor + uint(BIAS + M - shift - 1) * HIDDEN;
  remainder = (remainder + divisor / 2u) % divisor;

  const uint wanted_step = (1u << shift) / divisor, remainder_step = (1u << shift) % divisor;
  uint n = UNIT + first, wrong_n = 0u;
  for (; n < UNIT + last; n++) {
    if (amd_div_f32(n, d) != wanted) wrong++, wrong_n = n;
    wanted += wanted_step, remainder += remainder_step;
    if (remainder >= divisor) wanted++, remainder -= divisor;
  }
  cases += n - (UNIT + first);
  if (wrong_n != 0u) mismatch = Mismatch(SLOT(wrong_n), SLOT(d), SLOT(amd_div_f32(wrong_n, d)), SLOT(reference_div(wrong_n, d)));
}

// A lane takes one divisor and 4,096 numerators.
void op_significands() {
  const uint fraction = (workgroup << 6 | gl_LocalInvocationID.x) & (HIDDEN - 1u);
  const uint first = workgroup >> (M - 6) << 12, last = first + 4096u, middle = clamp(fraction, first, last);
  for (int side = 0; side < 2; side++) sweep_numerators(side == 0 ? first : middle, side == 0 ? middle : last, fraction);
}

void op_reciprocals() {
  FOR_EACH_CASE(x) {
    const uint got = amd_rcp_f32(x), wanted = quotient_of(UNIT, e(x) == 0 ? x & SIGN : x, true);
    expect(got == wanted, UNIT, x, got, wanted);
  }
}

// These go through the shader's own floats, so any NaN will do for another.
#define SWEEP_ROUNDING(name, rounding, reference)                                                \
  void name() {                                                                                  \
    FOR_EACH_CASE(x) {                                                                           \
      const uint got = floatBitsToUint(rounding(uintBitsToFloat(x))), wanted = reference;        \
      expect(got == wanted || min(magnitude(got), magnitude(wanted)) > INF, x, 0u, got, wanted); \
    }                                                                                            \
  }
SWEEP_ROUNDING(op_floor, floor, reference_to_integer(x, DOWN))
SWEEP_ROUNDING(op_ceil, ceil, reference_to_integer(x, UP))
SWEEP_ROUNDING(op_trunc, trunc, reference_to_integer(x, TOWARD_ZERO))
SWEEP_ROUNDING(op_round_even, roundEven, reference_to_integer(x, NEAREST_EVEN))
SWEEP_ROUNDING(op_round, round, reference_to_integer(x, NEAREST_EVEN))
SWEEP_ROUNDING(op_round_ties_away, round, reference_to_integer(x, NEAREST_AWAY))
SWEEP_ROUNDING(op_fract, fract, reference_fract(x))
#endif

#if WIDTH == 64
// The output function of SplitMix64.
U scramble(U x) {
  x *= 0x9e3779b97f4a7c15ul;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ul;
  x = (x ^ x >> 27) * 0x94d049bb133111ebul;
  return x ^ x >> 31;
}

U everyday(U bits) { return bits & (SIGN | HIDDEN - 1) | BIAS - 64 + (bits >> M & 127) << M; }

// Half are any bits, and half everyday magnitudes.
void op_random() {
  FOR_EACH_CASE(i) {
    const U n = scramble(2 * i), d = scramble(2 * i + 1);
    const bool any_bits = (i & 64) == 0;
    expect_quotient(any_bits ? n : everyday(n), any_bits ? d : everyday(d));
  }
}

// Solves N * 2^t = Q * D + r for a small odd r, so that N / D is within 2^-48 ulp of a midpoint; where neither value
// of t gives such an N, it is as close to a representable number. One divisor in four is close to all ones.
void op_near_midpoints() {
  FOR_EACH_CASE(i) {
    const U dice = scramble(3 * i), exponents = scramble(3 * i + 1), bits = scramble(3 * i + 2);
    const U d = ((i & 64) == 0 ? bits : everyday(bits)) | 1 | ((dice & 3) == 0 ? HIDDEN - (U(1) << (dice >> 8 & 31)) : U(0));
    const U divisor = d & (HIDDEN - 1) | HIDDEN, r = dice >> 2 & 14 | 1;
    U n = (dice & 64) == 0 ? r : divisor - r;
    for (int t = 0; t <= M; t++) n = ((n & 1) == 0 ? n : n + divisor) >> 1;
    n = n + divisor < 2 * HIDDEN ? n + divisor : ((n & 1) == 0 ? n : n + divisor) >> 1;
    while (n < HIDDEN) n <<= 1;
    expect_quotient(((i & 64) == 0 ? exponents : everyday(exponents)) & ~(HIDDEN - 1) | n - HIDDEN, d);
  }
}
#endif
