#include "recipes/convert_integers.h"

#include "recipes/convert.h"

namespace divscale::recipes {
namespace {

constexpr uint32_t top_bit = 0x80000000;

// A magnitude in two words, with the point between them. The lowest bit is sticky.
struct FixedPoint {
  Uint whole;
  Uint rest;

  explicit FixedPoint(const Bits& bits) : whole(bits[1]), rest(bits[0]) {}
  Uint nearest_even() const { return whole + one_if(Uint(top_bit) < (rest | (whole & 1))); }
};

Int unbiased_exponent(const Format& f, const Bits& x) { return f.exponent(x) - f.bias(); }

// The first 32 bits of a normal number's significand.
Uint leading_word(const Format& f, const Bits& x) {
  return (x << (32 * static_cast<int>(f.words()) - f.precision())).top() | top_bit;
}

// truncated() and fixed_point() need a magnitude below 2^32.
Uint truncated(const Format& f, const Bits& x) {
  const Int exponent = unbiased_exponent(f, x);
  return select(exponent < 0, Uint(0), leading_word(f, x) >> (as_uint(31 - exponent) & 31));
}

FixedPoint fixed_point(const Setting& s, const Bits& x) {
  const Bits significand(Uint(0), select(s.reads_zero(x), Uint(0), leading_word(s.format, x)));
  return FixedPoint(shift_right_sticky(significand, 31 - unbiased_exponent(s.format, x)));
}

Uint with_sign_of(const Format& f, const Bits& x, const Uint& magnitude) {
  return select(f.is_negative(x), 0 - magnitude, magnitude);
}

Bits saturated_signed(const Format& f, const Bits& x, const Uint& magnitude) {
  return Bits(select(unbiased_exponent(f, x) < 31, with_sign_of(f, x, magnitude), (top_bit - 1) + (x.top() >> 31)));
}

Bool is_negative_or_nan(const Format& f, const Real& x) {
  return x.known.is_number ? f.is_negative(x) : x > f.infinity();
}

// min(|x|, 1) * scale, to the nearest even integer. A subnormal f32 is too small to count.
Uint norm_of(const Bits& x, uint32_t scale) {
  const Int exponent = unbiased_exponent(single, x);
  const FixedPoint product(shift_right_sticky(Bits(leading_word(single, x)).resized(2) * scale, -1 - exponent));
  return select(exponent < 0, product.nearest_even(), Uint(scale));
}

Real norm_operand(const Setting& s, const Real& x) {
  return s.format.width() == 16 ? Real(widen_half(s, x), x.known) : x;
}

// Only a half can overflow, and a double is exact.
Bits from_magnitude(const Setting& s, const Bits& sign, const Uint& magnitude) {
  const Format& f = s.format;
  const Int top = highest_bit(magnitude);
  const Bits leading(magnitude << (as_uint(31 - top) & 31));
  const Bits rounded =
      f.width() == 64
          ? sign | (f.in_exponent_field(top + (f.bias() - 1)) + (leading.resized(2) << (f.fraction_bits() - 31)))
          : s.round(sign, {top + f.bias(), shift_right_sticky(leading, 1), 30 - f.fraction_bits()},
                    s.mode.switches.fp16_ovfl ? Range::Any : Range::Normal);
  return select(magnitude == 0, 0, rounded);
}

}  // namespace

Bits from_signed(const Setting& s, const Bits& x) {
  const Uint word = s.format.width() == 16 ? ((x[0] & 0xffff) ^ 0x8000) - 0x8000 : x[0];
  const Bits sign = s.format.width() == 32 ? s.format.sign(x) : s.format.sign_if(as_int(word) < 0);
  return from_magnitude(s, sign, with_sign_of(single, Bits(word), word));
}

Bits from_unsigned(const Setting& s, const Bits& x) {
  return from_magnitude(s, 0, s.format.width() == 16 ? x[0] & 0xffff : x[0]);
}

// An infinite half reads as 65,536.
Bits to_signed_short(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Int whole = clamp(as_int(with_sign_of(f, x, truncated(f, x))), -0x8000, 0x7fff);
  return select(f.is_nan(x), 0, Bits(as_uint(whole) & 0xffff));
}

Bits to_unsigned_short(const Setting& s, const Real& x) {
  return select(is_negative_or_nan(s.format, x), 0, lesser(Bits(truncated(s.format, x)), 0xffff));
}

Bits to_signed(const Setting& s, const Real& x) {
  return select(s.format.is_nan(x), 0, saturated_signed(s.format, x, truncated(s.format, x)));
}

Bits to_unsigned(const Setting& s, const Real& x) {
  const Format& f = s.format;
  return emit::first_match<Bits>({{is_negative_or_nan(f, x), 0}, {unbiased_exponent(f, x) >= 32, 0xffffffff}},
                                 Bits(truncated(f, x)));
}

Bits floor_to_signed(const Setting& s, const Real& x) {
  const FixedPoint value = fixed_point(s, x);
  return saturated_signed(s.format, x, value.whole + one_if(s.format.is_negative(x) && value.rest != 0));
}

Bits nearest_to_signed(const Setting& s, const Real& x) {
  const FixedPoint value = fixed_point(s, x);
  return saturated_signed(s.format, x, value.whole + one_if((top_bit - 1) + (x.top() >> 31) < value.rest));
}

Bits pack_signed_norms(const Setting& s, const Real& a, const Real& b) {
  const auto norm = [](const Real& x) {
    return select(single.is_nan(x), Uint(0), with_sign_of(single, x, norm_of(x, 32767)));
  };
  return Bits((norm(norm_operand(s, a)) & 0xffff) | norm(norm_operand(s, b)) << 16);
}

Bits pack_unsigned_norms(const Setting& s, const Real& a, const Real& b) {
  const auto norm = [](const Real& x) { return select(is_negative_or_nan(single, x), Uint(0), norm_of(x, 65535)); };
  return Bits(norm(norm_operand(s, a)) | norm(norm_operand(s, b)) << 16);
}

Bits pack_byte(const Setting& s, const Real& x, const Bits& index, const Bits& word) {
  const Format& f = s.format;
  const FixedPoint value = fixed_point(s, x);
  const Uint rounded = s.mode.is_nearest()
                           ? value.nearest_even()
                           : value.whole + one_if(Bool(s.mode.rounding == Rounding::Up) && value.rest != 0);
  const Uint byte = emit::first_match<Uint>({{is_negative_or_nan(f, x), 0}, {x >= f.number(255, 0), 255}}, rounded);
  const Uint place = (index[0] & 3) << 3;
  return Bits((word[0] & ((Uint(255) << place) ^ 0xffffffff)) | byte << place);
}

}  // namespace divscale::recipes
