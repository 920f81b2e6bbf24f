#include "recipes/in_integers.h"

namespace divscale::recipes::in_integers {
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
Unpacked read_as_stored(const Setting& s, const Bits& x, Range range) {
  if (range == Range::Normal || !s.mode.flushes_inputs()) return unpack_as_stored(s.format, x, range);
  const Unpacked value = unpack(s.format, x, Range::Normal);
  return {value.exponent, select(value.exponent == 0, 0, value.significand)};
}

Term term_of(const Setting& s, const Bits& x, size_t words, Range range) {
  const Format& f = s.format;
  const Unpacked value = read_as_stored(s, x, range);
  return {f.is_negative(x), value.exponent, value.significand.resized(words) << (unit_bit(words) - f.fraction_bits())};
}

// If both factors are normal, the product's leading one is at the unit bit or one below it.
Term product_of(const Setting& s, const Bits& a, const Bits& b, Range range) {
  const Format& f = s.format;
  const size_t words = product_words(f);
  const auto factor = [&](const Bits& x) {
    const Unpacked value = read_as_stored(s, x, range);
    return Unpacked{value.exponent, value.significand << (unit_bit(words) / 2 - f.fraction_bits())};
  };
  const Unpacked x = factor(a);
  const Unpacked y = factor(b);
  return {f.is_negative(a ^ b), x.exponent + y.exponent - (f.bias() - 1), x.significand.resized(words) * y.significand};
}

// The upper words of a term, as many as the format has.
Bits narrowed(const Format& f, const Bits& wide) {
  return shift_right_sticky(wide, static_cast<int>(32 * (wide.size() - f.words()))).resized(f.words());
}

// For a term that is not zero, and may have carried into the next bit.
Bits normalize_and_round(const Setting& s, const Bits& sign, const Int& exponent, const Bits& significand,
                         Range range) {
  const Format& f = s.format;
  const Int shift = unit_bit(significand.size()) + 1 - highest_bit(significand);
  const int guard_bits = unit_bit(f.words()) + 1 - f.fraction_bits();
  return s.round(sign, {exponent + 1 - shift, narrowed(f, shift_left(significand, shift)), guard_bits}, range);
}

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

// Both terms end in at least six zero bits. So aligning loses bits only from a term that is too small to cancel more
// than two of the other's, and the sticky bit stays below the guard bits. Leading zeros do no harm: a subnormal term
// has the result's last place, and a product with one subnormal factor still has the full precision.
Bits finite_product_sum(const Setting& s, const Bits& a, const Bits& b, const Bits& c, const Int& k, Range range) {
  Term x = product_of(s, a, b, range);
  // A zero product must not be taken as the larger term, however large its other factor.
  if (range == Range::Any) x.exponent = select(has_zero_factor(s, a, b), Int(0), x.exponent);
  const Term y = term_of(s, c, product_words(s.format), range);

  const Bool x_leads = x.exponent > y.exponent;
  const Int exponent = max(x.exponent, y.exponent);
  const Bits leading = select(x_leads, x.significand, y.significand);
  const Bits aligned =
      shift_right_sticky(select(x_leads, y.significand, x.significand), exponent - min(x.exponent, y.exponent));

  const Bits signed_sum = select(differ(x.negative, y.negative), leading - aligned, leading + aligned);
  const Bool turned = as_int(signed_sum.top()) < 0;
  const Bits sum = select(turned, aligned - leading, signed_sum);
  const Bits sign = s.format.sign_if(differ(select(x_leads, x.negative, y.negative), turned));
  return select(sum == 0, zero_sum(s, a ^ b, c), normalize_and_round(s, sign, exponent + k, sum, range));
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
    return finite_product_sum(own, x[0], x[1], x[2], as_int(x[3][0]), Range::Any);
  };
  const Bits finite = shared("finite_fma", s, body, {a, b, c, Bits(as_uint(k))});
  if (!s.on_host || f.width() == 16) return with_product_sum_specials(s, a, b, c, finite);
  const Bits rare = fork(max(max(f.exponent(a), f.exponent(b)), f.exponent(c)) == f.special_exponent(),
                         with_product_sum_specials(s, a, b, c, c), finite);
  return branch(k != 0 || any_beyond_fast_range(f, {a, b, c}), rare, finite_product_sum(s, a, b, c, 0, Range::Normal));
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
