#include "recipes/multiply_add.h"

namespace divscale::recipes {
namespace {

// An exact value in a wide integer, whose third bit from the top is worth 2^(exponent - bias). No higher bit is set, so
// two terms add without overflow.
struct Term {
  Bool negative;
  Int exponent;
  Bits significand;
};

int unit_bit(size_t words) { return static_cast<int>(32 * words) - 3; }
size_t product_words(const Format& f) { return static_cast<size_t>(f.width() / 16); }

// A zero term must lose every comparison of exponents.
Int unless_zero(const Int& exponent, const Bool& is_zero, Range range) {
  constexpr int far_below_any = -(1 << 20);
  return range == Range::Any ? select(is_zero, far_below_any, exponent) : exponent;
}

Term term_of(const Format& f, const Bits& x, size_t words, Range range) {
  const Unpacked value = unpack(f, x, range);
  return {f.is_negative(x), unless_zero(value.exponent, f.is_zero(x), range),
          value.significand.resized(words) << (unit_bit(words) - f.fraction_bits())};
}

// Its leading one is the unit bit or the next below.
Term product_of(const Format& f, const Bits& a, const Bits& b, Range range) {
  const size_t words = product_words(f);
  const Unpacked x = unpack(f, a, range);
  const Unpacked y = unpack(f, b, range);
  return {f.is_negative(a ^ b),
          unless_zero(x.exponent + y.exponent - (f.bias() - 1), f.is_zero(a) || f.is_zero(b), range),
          (x.significand.resized(words) * y.significand) << (unit_bit(words) - 1 - 2 * f.fraction_bits())};
}

// Rounds a term whose leading one is at bit `top`.
Bits round_term(const Setting& s, const Bits& sign, const Unpacked& x, int top, Range range) {
  const Format& f = s.format;
  const Bits narrow = shift_right_sticky(x.significand, top - f.fraction_bits() - guard_bits).resized(f.words());
  return s.round(sign, {x.exponent, narrow}, range);
}

// (x + y) * 2^k. Both terms end in at least six zero bits. So aligning loses bits only from a term that is too small to
// cancel more than two of the other's, and the sticky bit stays below the guard bits.
Bits round_sum(const Setting& s, const Term& x, const Term& y, const Int& k, Range range) {
  const Bool x_leads = x.exponent > y.exponent;
  const Int exponent = max(x.exponent, y.exponent);
  const Bits leading = select(x_leads, x.significand, y.significand);
  const Bits aligned =
      shift_right_sticky(select(x_leads, y.significand, x.significand), exponent - min(x.exponent, y.exponent));

  const Bits signed_sum = select(differ(x.negative, y.negative), leading - aligned, leading + aligned);
  const Bool turned = as_int(signed_sum.top()) < 0;
  const Bits sum = select(turned, aligned - leading, signed_sum);
  const Bool negative = differ(select(x_leads, x.negative, y.negative), turned);

  const int top = unit_bit(sum.size()) + 1;
  const Int shift = top - highest_bit(sum);
  const Unpacked normal{exponent + k + 1 - shift, shift_left(sum, shift)};
  return select(sum == 0, s.format.sign_if(x.negative && y.negative),
                round_term(s, s.format.sign_if(negative), normal, top, range));
}

Bits round_product(const Setting& s, const Bits& a, const Bits& b, Range range) {
  const Term product = product_of(s.format, a, b, range);
  const Bool is_small = product.significand.top() < Uint(1U << unit_bit(1));
  const Bits normal = select(is_small, product.significand << 1, product.significand);
  return round_term(s, s.format.sign(a ^ b), {product.exponent - as_int(one_if(is_small)), normal},
                    unit_bit(normal.size()), range);
}

// The rows for a product's own NaNs, which come before all others.
Bits with_product_nans(const Format& f, const Bits& a, const Bits& b, const Bits& otherwise) {
  const Bool zero_times_infinity = (f.is_zero(a) && f.is_infinite(b)) || (f.is_infinite(a) && f.is_zero(b));
  return emit::first_match<Bits>(
      {{f.is_nan(a), f.quiet(a)}, {f.is_nan(b), f.quiet(b)}, {zero_times_infinity, f.default_nan()}}, otherwise);
}

// The rows for adding `c` to a term that is no NaN.
Bits with_sum_specials(const Format& f, const Bool& term_is_infinite, const Bits& term_sign, const Bits& c,
                       const Bits& otherwise) {
  const Bits infinite_term = term_sign | f.infinity();
  return emit::first_match<Bits>(
      {
          {f.is_nan(c), f.quiet(c)},
          {term_is_infinite && c == (infinite_term ^ f.sign_bit()), f.default_nan()},
          {term_is_infinite, infinite_term},
          {f.is_infinite(c), c},
      },
      otherwise);
}

Bits add_any(const Setting& s, const std::vector<Bits>& operands) {
  const Format& f = s.format;
  const Bits& a = operands[0];
  const Bits& b = operands[1];
  const Bits sum =
      round_sum(s, term_of(f, a, f.words(), Range::Any), term_of(f, b, f.words(), Range::Any), 0, Range::Any);
  return select(f.is_nan(a), f.quiet(a), with_sum_specials(f, f.is_infinite(a), f.sign(a), b, sum));
}

Bits multiply_any(const Setting& s, const std::vector<Bits>& operands) {
  const Format& f = s.format;
  const Bits& a = operands[0];
  const Bits& b = operands[1];
  const Bits sign = f.sign(a ^ b);
  return with_product_nans(f, a, b,
                           emit::first_match<Bits>({{f.is_infinite(a) || f.is_infinite(b), sign | f.infinity()},
                                                    {f.is_zero(a) || f.is_zero(b), sign}},
                                                   round_product(s, a, b, Range::Any)));
}

Bits round_product_sum(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Int& k, Range range) {
  const Format& f = s.format;
  return round_sum(s, product_of(f, a, b, range), term_of(f, c, product_words(f), range), k, range);
}

Bits multiply_add_any(const Setting& s, const std::vector<Bits>& operands) {
  const Format& f = s.format;
  const Bits& a = operands[0];
  const Bits& b = operands[1];
  const Bits& c = operands[2];
  const Bits sum = round_product_sum(s, a, b, c, as_int(operands[3][0]), Range::Any);
  return with_product_nans(f, a, b, with_sum_specials(f, f.is_infinite(a) || f.is_infinite(b), f.sign(a ^ b), c, sum));
}

// The fast range is the middle half of the exponents, less one: 2^-65 to 2^63 for f32. There a * b + c cannot overflow,
// and is either zero or at least c / 2^(2 * precision), which is normal. A zero factor is common, and leaves c.
Bits with_fast_multiply_add(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Bool& excluded,
                            const Bits& general) {
  const Format& f = s.format;
  if (f.width() == 16) return general;
  const auto any_outside = [&](std::initializer_list<Bits> values) {
    return f.any_outside(values, -f.everyday_exponents() - 1, 2 * f.everyday_exponents());
  };
  const Bits fused = Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(c)));
  // Exact cancellation gives +0, whatever a driver makes of the sign of zero.
  const Bits fast =
      s.trust_fma ? select(f.is_zero_or_subnormal(fused), 0, fused) : round_product_sum(s, a, b, c, 0, Range::Normal);
  const Bool leaves_c = (f.is_zero(a) && f.is_finite(b)) || (f.is_zero(b) && f.is_finite(a));
  return branch(excluded || any_outside({a, b, c}), branch(excluded || any_outside({c}) || !leaves_c, general, c),
                fast);
}

}  // namespace

Bits add_general(const Setting& s, const Bits& a, const Bits& b) {
  return call_routine("general_add", s, add_any, {a, b});
}

Bits multiply_general(const Setting& s, const Bits& a, const Bits& b) {
  return call_routine("general_mul", s, multiply_any, {a, b});
}

Bits multiply_add_general(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Int& k) {
  return call_routine("general_fma", s, multiply_add_any, {a, b, c, Bits(as_uint(k))});
}

Bits multiply(const Setting& s, const Bits& a, const Bits& b) {
  const Format& f = s.format;
  Bits general = multiply_general(s, s.read(a), s.read(b));
  if (f.width() == 16) return general;
  // Only Fma is trusted to round to nearest, so the product goes through it.
  const Bits fast = s.trust_fma ? Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(0)))
                                : round_product(s, a, b, Range::Normal);
  return branch(f.any_unusual({a, b}), general, fast);
}

Bits multiply_add(const Setting& s, const Bits& a, const Bits& b, const Bits& c) {
  return with_fast_multiply_add(s, a, b, c, false, multiply_add_general(s, s.read(a), s.read(b), s.read(c), 0));
}

Bits multiply_add_scaled(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Bool& scales,
                         const Int& k) {
  return with_fast_multiply_add(s, a, b, c, scales, multiply_add_general(s, a, b, c, select(scales, k, Int(0))));
}

}  // namespace divscale::recipes
