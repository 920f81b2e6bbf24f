#include "recipes/quotient_kernels.h"

#include <algorithm>

namespace divscale::recipes {
namespace {

Float single_number(uint64_t significand, int exponent) {
  return single.as_float(single.number(significand, exponent));
}

// Two floats of 12 significant bits each, so that the product of any two parts is exact.
struct Split {
  Float high;
  Bits low_bits;
  Float low;
};

Split split(const Float& x) {
  const Float high = single.as_float(Format::as_bits(x) & 0xfffff000);
  return {high, Format::as_bits(x) & 0xfff, x - high};
}

// 1 / d for a double, from the f32 reciprocal of its significand: OpFDiv promises doubles no more, and costs far more.
// Two truncations to 20 bits and 2.5 ulp of an f32 leave a relative error below 2^-18.7. Newton's step squares it.
Float double_reciprocal(const Format& f, const Bits& d) {
  const int narrower = single.fraction_bits() - f.fraction_bits() % 32;
  const Bits top(d.top());
  const Float significand = single.as_float(((top << narrower) & single.fraction_mask()) | single.one());
  const Bits rough = Format::as_bits(single_number(1, 0) / significand) >> narrower;
  const Bits sign_and_exponent = top & ((f.sign_bit() | f.infinity()) >> 32);
  const uint64_t rebias = 2 * (f.one() >> 32) - (single.one() >> narrower);
  const Float estimate = f.as_float((rough + rebias - sign_and_exponent).resized(2) << 32);
  return fma(fma(-f.as_float(d), estimate, f.as_float(f.one())), estimate, estimate);
}

}  // namespace

// Long division, up to 18 bits at a time. A digit is estimated in f32: two conversions, a division and a product err by
// at most 5.5 * 2^-23 in all, and the scale is 8 * 2^-23 too small. So a digit, which is below 2^19, is never too large
// and less than 0.85 too small before truncation, and the exact remainder stays in [0, 2 * b).
Bits quotient_by_digits(const Format& f, const Bits& n, const Bits& d, Range range) {
  constexpr int widest_digit = 18;
  const int wanted_bits = f.fraction_bits() + guard_bits;
  const int digits = (wanted_bits + widest_digit - 1) / widest_digit;
  const int digit_bits = (wanted_bits + digits - 1) / digits;

  const Unpacked numerator = unpack(f, n, range);
  const Unpacked divisor = unpack(f, d, range);
  const Bits& b = divisor.significand;
  const Bool is_smaller = numerator.significand < b;
  const Int exponent = numerator.exponent - divisor.exponent + select(is_smaller, Int(f.bias() - 1), Int(f.bias()));

  const auto leading_bits = [&](const Bits& x) { return to_single((x >> std::max(f.precision() - 31, 0))[0]); };
  const Float scale = single_number((1 << 20) - 1, digit_bits - 20) / leading_bits(b);
  Bits remainder = select(is_smaller, numerator.significand << 1, numerator.significand);
  Bits quotient = Bits(0).resized(f.words());
  for (int i = 0; i < digits; ++i) {
    const Bits digit(truncate_to_uint(leading_bits(remainder) * scale));
    remainder = (remainder << digit_bits) - digit * b;
    quotient = (quotient << digit_bits) + digit;
  }
  const Bits exact = quotient + Bits(one_if(remainder >= b));
  const Bits sticky(one_if(remainder != 0 && remainder != b));
  return round_and_pack(f, {exponent, shift_right_sticky(exact, digits * digit_bits - wanted_bits) | sticky}, range);
}

// Uses floats only where they are exact or their error is bounded, so it holds whether Fma is fused or not, and
// whichever neighbour a result rounds to. With u = 2^-23:
//  - Subtracting the operands' bits gives the quotient's sign and exponent exactly, and leaves q = x / d in [1, 2).
//  - The estimate is within 9u of q + 48u.
//  - Every partial product is exact, and so is every partial sum but the last. The second sum is the widest: a multiple
//    of 2^-34 below 2^-10.
//  - So the excess lies in [32u, 64u), where a float's bit 18 is worth u. It errs by less than 9 of its own last
//  places:
//    4.6 from the reciprocal, 1.9 from the remainder, and one each from the product and the sum.
// Unless the excess is within 16 last places of a rounding boundary, as one in 8,192 is, it rounds as the true one
// does.
Attempt quotient_by_splitting(const Bits& n, const Bits& d, const Float& reciprocal) {
  constexpr int unit_bit = 18;
  constexpr uint64_t margin = 16;
  constexpr uint64_t below_unit = (uint64_t{1} << unit_bit) - 1;

  const Bits sign_and_exponent = (n - d) & (single.sign_bit() | single.infinity());
  const Float x = single.as_float(n - sign_and_exponent);
  const Float estimate = fma(x, reciprocal, single_number(48, -23));

  const Split q = split(estimate);
  const Split y = split(single.as_float(d));
  const bool divisor_is_short = emit::is_constant(y.low_bits.node(), 0);
  Float remainder = -x;
  for (const Float& part : {q.high, q.low}) {
    remainder = fma(part, y.high, remainder);
    if (!divisor_is_short) remainder = fma(part, y.low, remainder);
  }

  const Float half_unit_and_margin = single_number(below_unit / 2 + 1 + margin, -23 - unit_bit);
  const Bits excess = Format::as_bits(fma(remainder, reciprocal, half_unit_and_margin));
  const Float rounded = estimate - single.as_float(excess & (0xffffffff - below_unit));
  return {Format::as_bits(rounded) + sign_and_exponent, (excess & (below_unit + 1 - 2 * margin)) == 0};
}

// The correction is (n - d * estimate) / d, but for a relative error below 2^-21 in f32 (2.5 ulp of the reciprocal,
// half of the remainder, one of the product) and 2^-37 in f64. So the true quotient lies between the two sums, and
// where they round alike, as all but about one in a million do, it rounds the same. No reciprocal is unlucky.
Attempt quotient_by_fma(const Format& f, const Bits& n, const Bits& d) {
  const Float x = f.as_float(n);
  const Float y = f.as_float(d);
  const Float reciprocal = f.width() == 64 ? double_reciprocal(f, d) : f.as_float(f.one()) / y;
  const Float estimate = emit::is_constant(x.node, f.one()) ? reciprocal : x * reciprocal;
  const Float correction = fma(-y, estimate, x) * reciprocal;

  const int slack_bits = f.width() == 64 ? 36 : 20;
  const uint64_t whole = uint64_t{1} << slack_bits;
  const Bits nearer = Format::as_bits(fma(correction, f.as_float(f.number(whole - 1, -slack_bits)), estimate));
  const Bits farther = Format::as_bits(fma(correction, f.as_float(f.number(whole + 1, -slack_bits)), estimate));
  return {nearer, nearer[0] != farther[0]};
}

}  // namespace divscale::recipes
