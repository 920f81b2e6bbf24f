#include "recipes/quotient_kernels.h"

#include <algorithm>

#include "recipes/remainder.h"

namespace divscale::recipes {
namespace {

// Whether a term of a remainder may underflow or overflow, or the operands' exponents are more than `gap` apart.
Bool is_out_of_reach(const Bits& n, const Bits& d, uint64_t gap) {
  const auto is_outside = [](const Bits& magnitude, int least) {
    return magnitude - single.power_of_two(least) >= single.power_of_two(124) - single.power_of_two(least);
  };
  const uint64_t widest_gap = gap * single.smallest_normal();
  const Bits x = single.magnitude(n);
  const Bits y = single.magnitude(d);
  return is_outside(x, -76) || is_outside(y, -100) || x - y + widest_gap >= 2 * widest_gap;
}

// Half the last place of n / d, with its sign. Subtracting the operands' bits gives both exactly.
Float half_last_place(const Bits& n, const Bits& d) {
  return single.as_float((n - d + single.power_of_two(-single.precision())) & (single.sign_bit() | single.infinity()));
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
// and less than 0.85 too small before truncation, and the exact remainder stays in [0, 2 * b). The product
// and the division may come in any order, at the cost of one more rounding.
Bits quotient_by_digits(const Setting& s, const Bits& sign, const Bits& n, const Bits& d, Range range) {
  const Format& f = s.format;
  constexpr int widest_digit = 18;
  const int wanted_bits = f.fraction_bits() + least_guard_bits;
  const int digits = (wanted_bits + widest_digit - 1) / widest_digit;
  const int digit_bits = (wanted_bits + digits - 1) / digits;

  const Unpacked numerator = s.unpack(n, range);
  const Unpacked divisor = s.unpack(d, range);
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
  // An exact quotient has no more bits than its numerator, so the remainder alone tells whether any bits are lost.
  const Bits sticky(one_if(remainder != 0 && remainder != b));
  return s.round(sign, {exponent, exact >> (digits * digit_bits - wanted_bits) | sticky, least_guard_bits}, range);
}

// Overshoots the quotient q on purpose, measures by how much, and takes that off in whole last places u. Floats are
// used only where they are exact or their error is bounded, so it holds whether Fma is fused or not, and whichever
// neighbour a result rounds to.
Attempt single_by_splitting(const Bits& n, const Bits& d, const Float& reciprocal) {
  const Float x = single.as_float(n);
  const Float half_unit = half_last_place(n, d);

  // Within 9u of q + 44u.
  const Float rough = emit::is_constant(x.node, single.one()) ? reciprocal : x * reciprocal;
  const Float estimate = fma(half_unit, single_number(88, 0), rough);

  // Every partial product is exact, and so is every partial sum but the last. The widest, the second, is a multiple of
  // 2^-11 u below 2^13 u, in units of d's power of two.
  const Remainder remainder(estimate, single.as_float(d), x);

  // The excess, estimate - q + u / 2, lies in [32u, 64u), where a float's bit 18 is worth u: a mask rounds it. It errs
  // by less than 8 of its own last places: 4.2 from the reciprocal, 1.7 from the remainder, and one each from the
  // product and the sum.
  constexpr int unit_bit = 18;
  const Bits excess = Format::as_bits(fma(remainder.value(), reciprocal, half_unit));
  const auto whole_units = [](const Bits& bits) { return single.as_float(bits & (0xffffffff << unit_bit)); };
  const Bits quotient = Format::as_bits(estimate - whole_units(excess));

  // One excess in 13,000 is so near a whole number of units that its error could matter.
  constexpr uint64_t margin = 10;
  constexpr int above_units = 32 - unit_bit;
  const Bool in_doubt = (excess << above_units) + (margin << above_units) < 2 * margin << above_units;

  // The remainder at that rounding boundary is then so small that it is exact, and its sign decides.
  const Float to_smaller = whole_units(excess + margin);
  const Bits at_boundary = Format::as_bits(remainder.nudged(half_unit - to_smaller));
  const Bits decided = Format::as_bits(estimate - to_smaller) + ((at_boundary ^ n) >> 31);

  // The gap keeps half a last place of the quotient normal.
  return {{quotient, or_else(single.any_unusual({n, d}), in_doubt)}, Guess{decided, is_out_of_reach(n, d, 99)}};
}

// The classic sequence, which is exact given the correctly rounded reciprocal. Newton's step alone always falls short
// of 1 / d, by up to 2^-43.3, and so rounds the wrong way for divisors such as 3fffffff, where that breaks the
// quotient. The bias makes up for it. The correction then errs by less than 2^-22 of a last place, so only a quotient
// that near a rounding boundary could go wrong, and test/unit/reciprocal_proof_test.cpp tries all of those, with every
// reciprocal that Vulkan permits.
Attempt single_by_fma(const Bits& n, const Bits& d) {
  const Float x = single.as_float(n);
  const Float y = single.as_float(d);
  const Float one = single_number(1, 0);
  const Float rough = one / y;
  const Float reciprocal = fma(fma(-y, rough, one) + single_number(1, -42), rough, rough);
  const Float estimate = emit::is_constant(x.node, single.one()) ? reciprocal : fma(x, reciprocal, single.as_float(0));
  const Float remainder = fma(-y, estimate, x);
  // The same value again. Reusing the first would cost the fast path a copy between registers on NVIDIA.
  const Bits again = Format::as_bits(fma(-remainder, reciprocal, -estimate)) ^ single.sign_bit();
  return {{Format::as_bits(fma(remainder, reciprocal, estimate)), single.any_unusual({n, d})},
          Guess{again, is_out_of_reach(n, d, 124)}};
}

// The correction is (n - d * estimate) / d but for a relative error below 2^-37, that of the reciprocal. So the true
// quotient lies between the two sums. Where they round alike, as all but about one in a million do, it rounds the same.
Attempt double_by_fma(const Bits& n, const Bits& d) {
  constexpr Format f(64);
  constexpr int slack_bits = 36;
  constexpr uint64_t whole = uint64_t{1} << slack_bits;
  const Float x = f.as_float(n);
  const Float reciprocal = double_reciprocal(f, d);
  const Float estimate = emit::is_constant(x.node, f.one()) ? reciprocal : x * reciprocal;
  const Float correction = fma(-f.as_float(d), estimate, x) * reciprocal;
  const Bits nearer = Format::as_bits(fma(correction, f.as_float(f.number(whole - 1, -slack_bits)), estimate));
  const Bits farther = Format::as_bits(fma(correction, f.as_float(f.number(whole + 1, -slack_bits)), estimate));
  return {{nearer, or_else(f.any_unusual({n, d}), nearer[0] != farther[0])}};
}

}  // namespace divscale::recipes
