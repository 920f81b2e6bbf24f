#include "recipes/divide.h"

#include <bit>

#include "recipes/quotient_kernels.h"
#include "recipes/reciprocals.h"

namespace divscale::recipes {
namespace {

Bits divide_finite(const Setting& s, const Bits& n, const Bits& d) {
  const auto body = [](const Setting& own, const std::vector<Bits>& x) {
    return quotient_by_digits(own, own.format.sign(x[0] ^ x[1]), x[0], x[1], Range::Any);
  };
  return call_routine("general_div", s, body, {n.resized(s.format.words()), d.resized(s.format.words())});
}

// Takes a fast path's answer where it holds. Each further test slows all that follow, so what is cheap to settle comes
// first: a quotient that is still within the kernel's reach, then a zero beside an everyday number.
Bits settle(const Setting& s, const Bits& n, const Bits& d, const Attempt& fast) {
  const Format& f = s.format;
  const Bits sign = f.sign(n ^ d);
  Bits rare = fork(is_special_division(s, n, d), special_quotient(s, n, d), divide_finite(s, n, d));
  rare = branch(!s.reads_zero(n) || f.any_unusual({d}), rare, sign);
  rare = branch(!s.reads_zero(d) || f.any_unusual({n}), rare, sign | f.infinity());
  if (const std::optional<Guess>& second = fast.second) {
    // Everyday operands get here only if the first guess's rounding was in doubt, and skip the longer range test.
    rare = branch(f.any_unusual({n, d}), branch(second->may_be_wrong, rare, second->quotient), second->quotient);
  }
  return branch(fast.first.may_be_wrong, rare, fast.first.quotient);
}

// Adjusts the nearest quotient to the mode's rounding direction, with a trusted Fma. The remainder is exact, and has
// the numerator's sign if the quotient's magnitude is too small.
Attempt directed(const Setting& s, const Bits& n, const Bits& d, Attempt nearest) {
  const Format& f = s.format;
  if (s.mode.is_nearest()) return nearest;
  const Bool away = rounds_away(f, s.mode, n ^ d);
  const auto adjust = [&](Bits& quotient) {
    const Bits remainder = Format::as_bits(fma(-f.as_float(d), f.as_float(quotient), f.as_float(n)));
    const Bool moves = !f.is_zero_or_subnormal(remainder) && differ(away, f.is_negative(remainder ^ n));
    quotient = select(moves, select(away, quotient + 1, quotient - 1), quotient);
  };
  adjust(nearest.first.quotient);
  if (nearest.second) adjust(nearest.second->quotient);
  return nearest;
}

// A constant's reciprocal as the sum of two floats, each rounded to nearest.
struct Reciprocal {
  uint64_t high;
  uint64_t low;
};

Reciprocal reciprocal_of(const Format& f, uint64_t d) {
  const uint64_t divisor = (d & f.fraction_mask()) | f.smallest_normal();
  // What is left to divide is `remainder` * 2^exponent, with this sign.
  uint64_t remainder = 1;
  uint64_t sign = d & f.sign_bit();
  int exponent = f.bias() + f.fraction_bits() - static_cast<int>((d & f.infinity()) >> f.fraction_bits());
  const auto next_term = [&]() -> uint64_t {
    if (remainder == 0) return 0;
    uint64_t quotient = 0;
    for (; quotient < f.smallest_normal(); --exponent) {
      remainder *= 2;
      quotient = quotient * 2 + remainder / divisor;
      remainder %= divisor;
    }
    if (2 * remainder < divisor) return sign | f.number(quotient, exponent);
    remainder = divisor - remainder;
    sign ^= f.sign_bit();
    return (sign ^ f.sign_bit()) | f.number(quotient + 1, exponent);
  };
  const uint64_t high = next_term();
  return {high, next_term()};
}

// With p bits of precision, the first sum is within 2^(2 - 2p) of the quotient, relatively, before it is rounded. A
// quotient is at least 2^-(p + 1) / b from a rounding boundary, for the divisor's odd part b, so that is enough when
// the divisor ends in three zero bits. For the others it is a neighbour of the quotient, and Markstein's theorem makes
// one correction with the correctly rounded reciprocal exact.
Bits constant_quotient_by_fma(const Format& f, const Bits& n, uint64_t d) {
  const Reciprocal reciprocal = reciprocal_of(f, d);
  const Float x = f.as_float(n);
  const Float high = f.as_float(reciprocal.high);
  const Float sum = fma(x, high, x * f.as_float(reciprocal.low));
  if (std::countr_zero(d) >= 3) return Format::as_bits(sum);
  return Format::as_bits(fma(fma(f.as_float(d ^ f.sign_bit()), sum, x), high, sum));
}

Bits divide_by_constant(const Setting& s, const Bits& n, uint64_t d) {
  const Format& f = s.format;
  if ((d & f.fraction_mask()) == 0) return settle(s, n, d, {{n - (Bits(d) - f.one()), f.any_unusual({n})}});
  if (s.trusts_fma())
    return settle(s, n, d, directed(s, n, d, {{constant_quotient_by_fma(f, n, d), f.any_unusual({n})}}));
  return settle(s, n, d, single_by_splitting(n, d, f.as_float(reciprocal_of(f, d).high)));
}

// The kernel sees only the significand, so it needs no range test. The mode flushes.
Bits single_reciprocal_by_fma(const Setting& s, const Real& x) {
  const Bits magnitude = single.magnitude(x);
  const Bits significand = (x & single.fraction_mask()) | single.one();
  const Bits normal = single_by_fma(single.one(), significand).first.quotient + (significand - magnitude);
  const Bits result = emit::first_match<Bits>(
      {{single.is_zero_or_subnormal(x), single.infinity()}, {magnitude > single.power_of_two(single.bias() - 1), 0}},
      normal);
  return s.with_nans({x}, false, single.sign(x) | result);
}

}  // namespace

Bool is_special_division(const Setting& s, const Bits& n, const Bits& d) {
  const Format& f = s.format;
  const uint64_t least = s.mode.flushes_inputs() ? f.smallest_normal() : 1;
  const auto is_special = [&](const Bits& x) { return f.magnitude(x) - least >= f.infinity() - least; };
  return is_special(n) || is_special(d);
}

// Unless there is a NaN, at least one operand is zero or infinite, so comparing magnitudes gives the result.
Bits special_quotient(const Setting& s, const Real& n, const Real& d) {
  const Format& f = s.format;
  const Bits x = f.magnitude(s.read(n));
  const Bits y = f.magnitude(s.read(d));
  return s.with_nans({n, d}, x == y, f.sign(n ^ d) | select(x > y, Bits(f.infinity()), Bits(0)));
}

Bits divide_general(const Setting& s, const Real& n, const Real& d) {
  return select(is_special_division(s, n, d), special_quotient(s, n, d), divide_finite(s, n, d));
}

Bits divide(const Setting& s, const Bits& n, const Bits& d) {
  const Format& f = s.format;
  if (const emit::NodePtr known = d.node(); is_constant(known) && gains_from_divisor(s, known->literal)) {
    return divide_by_constant(s, n, known->literal);
  }
  // Half precision has so few exponents that no range of them is rare.
  if (f.width() == 16) return divide_general(s, n, d);

  if (s.trusts_fma())
    return settle(s, n, d, directed(s, n, d, f.width() == 32 ? single_by_fma(n, d) : double_by_fma(n, d)));
  if (f.width() == 32 && s.may_chain_floats())
    return settle(s, n, d, single_by_splitting(n, d, f.as_float(f.one()) / f.as_float(d)));
  return settle(s, n, d, {{quotient_by_digits(s, f.sign(n ^ d), n, d, Range::Normal), f.any_unusual({n, d})}});
}

Bits reciprocal(const Setting& s, const Real& x) {
  if (s.trusts_fma() && s.format.width() == 32) return single_reciprocal_by_fma(s, x);
  const Bits quotient = s.trusts_fma() ? divide(s, s.format.one(), x) : divide_general(s, s.format.one(), x);
  return s.mode.switches.fp16_ovfl ? at_most_largest(s.format, quotient) : quotient;
}

bool gains_from_divisor(const Setting& s, uint64_t d) {
  const Format& f = s.format;
  const bool is_everyday = emit::is_constant(f.any_unusual({Bits(d)}).node, 0);
  const bool is_power_of_two = (d & f.fraction_mask()) == 0;
  return is_everyday && f.width() != 16 &&
         (is_power_of_two || s.trusts_fma() || (f.width() == 32 && s.may_chain_floats()));
}

}  // namespace divscale::recipes
