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

// Terms keep the leading zeros of subnormal operands, since their sum is normalized anyway.
Term term_of(const Format& f, const Bits& x, size_t words, Range range) {
  const Unpacked value = unpack_as_stored(f, x, range);
  return {f.is_negative(x), value.exponent, value.significand.resized(words) << (unit_bit(words) - f.fraction_bits())};
}

// Of normal factors, its leading one is the unit bit or the next below.
Term product_of(const Format& f, const Bits& a, const Bits& b, Range range) {
  const size_t words = product_words(f);
  const auto factor = [&](const Bits& x) {
    const Unpacked value = unpack_as_stored(f, x, range);
    return Unpacked{value.exponent, value.significand << (unit_bit(words) / 2 - f.fraction_bits())};
  };
  const Unpacked x = factor(a);
  const Unpacked y = factor(b);
  return {f.is_negative(a ^ b), x.exponent + y.exponent - (f.bias() - 1), x.significand.resized(words) * y.significand};
}

// Rounds a term whose leading one is at bit `top`.
Bits round_term(const Setting& s, const Bits& sign, const Unpacked& x, int top, Range range) {
  const Format& f = s.format;
  const Bits narrow = shift_right_sticky(x.significand, top - f.fraction_bits() - guard_bits).resized(f.words());
  return s.round(sign, {x.exponent, narrow}, range);
}

// For a term that is not zero, and may have carried into the next bit.
Bits normalize_and_round(const Setting& s, const Term& x, Range range) {
  const int top = unit_bit(x.significand.size()) + 1;
  const Int shift = top - highest_bit(x.significand);
  return round_term(s, s.format.sign_if(x.negative), {x.exponent + 1 - shift, shift_left(x.significand, shift)}, top,
                    range);
}

// (x + y) * 2^k. Both terms end in at least six zero bits. So aligning loses bits only from a term that is too small to
// cancel more than two of the other's, and the sticky bit stays below the guard bits. Leading zeros do no harm: a
// subnormal term has the result's last place, and a product with one subnormal factor still has the full precision.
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
  return select(sum == 0, s.format.sign_if(x.negative && y.negative),
                normalize_and_round(s, {negative, exponent + k, sum}, range));
}

Bits round_normal_product(const Setting& s, const Bits& a, const Bits& b) {
  const Term product = product_of(s.format, a, b, Range::Normal);
  const Bool is_small = product.significand.top() < Uint(1U << unit_bit(1));
  const Bits normal = select(is_small, product.significand << 1, product.significand);
  return round_term(s, s.format.sign(a ^ b), {product.exponent - as_int(one_if(is_small)), normal},
                    unit_bit(normal.size()), Range::Normal);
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
  return with_product_nans(
      f, a, b,
      emit::first_match<Bits>(
          {{f.is_infinite(a) || f.is_infinite(b), sign | f.infinity()}, {f.is_zero(a) || f.is_zero(b), sign}},
          normalize_and_round(s, product_of(f, a, b, Range::Any), Range::Any)));
}

Bits finite_product_sum(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Int& k, Range range) {
  const Format& f = s.format;
  Term product = product_of(f, a, b, range);
  // A zero product must not lead, however large its other factor.
  if (range == Range::Any) product.exponent = select(f.is_zero(a) || f.is_zero(b), Int(0), product.exponent);
  return round_sum(s, product, term_of(f, c, product_words(f), range), k, range);
}

Bits with_product_sum_specials(const Format& f, const Bits& a, const Bits& b, const Bits& c, const Bits& otherwise) {
  return with_product_nans(f, a, b,
                           with_sum_specials(f, f.is_infinite(a) || f.is_infinite(b), f.sign(a ^ b), c, otherwise));
}

Bits multiply_add_any(const Setting& s, const std::vector<Bits>& x) {
  return with_product_sum_specials(s.format, x[0], x[1], x[2],
                                   finite_product_sum(s, x[0], x[1], x[2], as_int(x[3][0]), Range::Any));
}

// The fast range is the middle half of the exponents, less one: 2^-65 to 2^63 for f32. There a * b + c cannot overflow,
// and is either zero or at least c / 2^(2 * precision), which is normal.
Bool any_beyond_fast_range(const Format& f, std::initializer_list<Bits> values) {
  return f.any_outside(values, -f.everyday_exponents() - 1, 2 * f.everyday_exponents());
}

// In integers a fast path saves little, and doubles what a driver must compile. Only the host has one.
Bits multiply_add_in_integers(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Int& k) {
  const Format& f = s.format;
  if (!s.on_host || f.width() == 16) return multiply_add_general(s, a, b, c, k);
  const Bits rare = fork(max(max(f.exponent(a), f.exponent(b)), f.exponent(c)) == f.special_exponent(),
                         with_product_sum_specials(f, a, b, c, c), finite_product_sum(s, a, b, c, k, Range::Any));
  return branch(k != 0 || any_beyond_fast_range(f, {a, b, c}), rare, finite_product_sum(s, a, b, c, 0, Range::Normal));
}

// A zero factor is common, and leaves c.
Bits with_trusted_fma(const Format& f, const Bits& a, const Bits& b, const Bits& c, const Bool& excluded,
                      const Bits& general) {
  const Bits fused = Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(c)));
  // Exact cancellation gives +0, whatever a driver makes of the sign of zero.
  const Bits fast = select(f.is_zero_or_subnormal(fused), 0, fused);
  const Bool leaves_c = (f.is_zero(a) && f.is_finite(b)) || (f.is_zero(b) && f.is_finite(a));
  return branch(excluded || any_beyond_fast_range(f, {a, b, c}),
                branch(excluded || any_beyond_fast_range(f, {c}) || !leaves_c, general, c), fast);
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
  const Bits fast =
      s.trust_fma ? Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(0))) : round_normal_product(s, a, b);
  return branch(f.any_unusual({a, b}), general, fast);
}

Bits multiply_add(const Setting& s, const Bits& a, const Bits& b, const Bits& c) {
  if (!s.trust_fma) return multiply_add_in_integers(s, s.read(a), s.read(b), s.read(c), 0);
  return with_trusted_fma(s.format, a, b, c, false, multiply_add_general(s, s.read(a), s.read(b), s.read(c), 0));
}

Bits multiply_add_scaled(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Bool& scales,
                         const Int& k) {
  const Int scale = select(scales, k, Int(0));
  if (!s.trust_fma) return multiply_add_in_integers(s, a, b, c, scale);
  return with_trusted_fma(s.format, a, b, c, scales, multiply_add_general(s, a, b, c, scale));
}

}  // namespace divscale::recipes
