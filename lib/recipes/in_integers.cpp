#include "recipes/in_integers.h"

#include "recipes/convert.h"
#include "recipes/terms.h"

namespace divscale::recipes::in_integers {
namespace {

Bits round_normal_product(const Setting& s, const Bits& a, const Bits& b) {
  const Format& f = s.format;
  const Term product = product_of(s, a, b, Range::Normal);
  const Bits significand = narrowed(f, product.significand);
  const Int is_small = as_int((significand.top() >> unit_bit(1)) ^ 1);
  const Bits normal =
      f.words() == 1 ? shift_left(significand, is_small) : select(is_small != 0, significand << 1, significand);
  return s.round(f.sign(a ^ b), {product.exponent - is_small, normal, unit_bit(f.words()) - f.fraction_bits()},
                 Range::Any);
}

// The sum of two terms that is exactly zero.
Bits zero_sum(const Setting& s, const Bits& a, const Bits& b) {
  return s.format.sign(s.mode.rounding == Rounding::Down ? a | b : a & b);
}

// The operands are of the format of `s`, and the result of that of `target`.
Bits finite_product_sum(const Setting& s, const Setting& target, const Bits& a, const Bits& b, const Bits& c,
                        const Int& k, Range range) {
  Term x = product_of(s, a, b, range);
  // A zero product must not be taken as the larger term, however large its other factor.
  if (range == Range::Any) x.exponent = select(has_zero_factor(s, a, b), Int(0), x.exponent);
  const Bits zero = zero_sum(s, a ^ b, c) >> (s.format.width() - target.format.width());
  return rounded_sum(target, x, term_of(s, c, product_words(s.format), range),
                     k + (target.format.bias() - s.format.bias()), zero, range);
}

Bits with_product_sum_specials(const Setting& s, const Real& a, const Real& b, const Real& c, const Bits& otherwise) {
  const Format& f = s.format;
  const Bool product_is_infinite = !f.is_finite(a) || !f.is_finite(b);
  const Bits infinite_product = f.sign(a ^ b) | f.infinity();
  const Bits number =
      emit::first_match<Bits>({{product_is_infinite, infinite_product}, {!f.is_finite(c), c}}, otherwise);
  const Bool cancels = product_is_infinite && !f.is_finite(c) && c == (infinite_product ^ f.sign_bit());
  return s.with_nans({a, b}, is_invalid_product(s, a, b), s.with_nans({c}, cancels, number));
}

// The larger term gives the sign.
Bits finite_sum(const Setting& s, const std::vector<Bits>& terms) {
  const Format& f = s.format;
  const Bits& larger = terms[0];
  const Bits& smaller = terms[1];
  const Term x = term_of(s, larger, f.words(), Range::Any);
  const Term y = term_of(s, smaller, f.words(), Range::Any);
  const Bits aligned = shift_right_sticky(y.significand, x.exponent - y.exponent);
  const Bits sum = select(f.is_negative(larger ^ smaller), x.significand - aligned, x.significand + aligned);
  return select(sum == 0, zero_sum(s, larger, smaller),
                normalize_and_round(s, f.sign(larger), x.exponent, sum, Range::Any));
}

Bits nonzero_product(const Setting& s, const std::vector<Bits>& x) {
  if (s.mode.flushes_inputs()) return round_normal_product(s, x[0], x[1]);
  const Term product = product_of(s, x[0], x[1], Range::Any);
  return normalize_and_round(s, s.format.sign(x[0] ^ x[1]), product.exponent, product.significand, Range::Any);
}

// Calls `body` as a shared routine, so that helpers which differ only in their operands' facts do not repeat it.
Bits shared(std::string_view name, const Setting& s, RoutineBody body, const std::vector<Bits>& operands) {
  return s.shares_code ? call_routine(name, s, body, operands) : body(s, operands);
}

}  // namespace

Bool is_invalid_product(const Setting& s, const Real& a, const Real& b) {
  return (s.reads_zero(a) && !s.format.is_finite(b)) || (s.reads_zero(b) && !s.format.is_finite(a));
}

Bool any_beyond_fast_range(const Format& f, std::initializer_list<Bits> values) {
  return f.any_outside(values, -f.everyday_exponents() - 1, 2 * f.everyday_exponents());
}

// The term of larger magnitude is the result if either is a NaN or infinite.
Bits add(const Setting& s, const Real& a, const Real& b) {
  const Format& f = s.format;
  const Bool b_leads = f.magnitude(a) < f.magnitude(b);
  const Real larger(select(b_leads, b, a), a.known & b.known);
  const Bits finite = shared("finite_add", s, finite_sum, {larger, select(b_leads, a, b)});

  Bits special = select((a ^ b) == f.sign_bit(), f.default_nan(), larger);
  if (!s.any_nan) special = select(f.is_nan(a), a, special);
  if (s.quiets()) special = select(f.is_nan(larger), f.quiet(special), special);
  return select(f.is_finite(larger), finite, special);
}

Bits multiply(const Setting& s, const Real& a, const Real& b) {
  const Format& f = s.format;
  const Bits sign = f.sign(a ^ b);
  const Bits rounded = shared("finite_mul", s, nonzero_product, {a, b});
  const Bool has_zero = has_zero_factor(s, a, b);
  const Bool has_infinity = !f.is_finite(a) || !f.is_finite(b);
  return s.with_nans({a, b}, has_zero && has_infinity,
                     emit::first_match<Bits>({{has_infinity, sign | f.infinity()}, {has_zero, sign}}, rounded));
}

// A fast path saves little, and doubles what a driver must compile. Only the host has one.
Bits multiply_add(const Setting& s, const Real& a, const Real& b, const Real& c, const Int& k) {
  const Format& f = s.format;
  const auto body = [](auto& own, auto& x) {
    return finite_product_sum(own, own, x[0], x[1], x[2], as_int(x[3][0]), Range::Any);
  };
  const Bits finite = shared("finite_fma", s, body, {a, b, c, Bits(as_uint(k))});
  if (!s.on_host || f.width() == 16) return with_product_sum_specials(s, a, b, c, finite);
  const Bits rare = fork(max(max(f.exponent(a), f.exponent(b)), f.exponent(c)) == f.special_exponent(),
                         with_product_sum_specials(s, a, b, c, c), finite);
  return branch(k != 0 || any_beyond_fast_range(f, {a, b, c}), rare,
                finite_product_sum(s, s, a, b, c, 0, Range::Normal));
}

Bits multiply_add_to_half(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Setting source = s.for_wider_operands();
  const Format& f = source.format;
  return select(f.is_finite(a) && f.is_finite(b) && f.is_finite(c),
                finite_product_sum(source, s, a, b, c, 0, Range::Any),
                narrow_special(s, with_product_sum_specials(source, a, b, c, c)));
}

Bits call_add(const Setting& s, const Bits& a, const Bits& b) {
  return call_routine("general_add", s, [](auto& own, auto& x) { return in_integers::add(own, x[0], x[1]); }, {a, b});
}

Bits call_multiply(const Setting& s, const Bits& a, const Bits& b) {
  return call_routine("general_mul", s, [](auto& own, auto& x) { return in_integers::multiply(own, x[0], x[1]); },
                      {a, b});
}

Bits call_multiply_add(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Int& k) {
  const auto body = [](auto& own, auto& x) {
    return in_integers::multiply_add(own, x[0], x[1], x[2], as_int(x[3][0]));
  };
  return call_routine("general_fma", s, body, {a, b, c, Bits(as_uint(k))});
}

}  // namespace divscale::recipes::in_integers
