#include "recipes/convert.h"

namespace divscale::recipes {
namespace {

Bits widen_unpacked(const Format& from, const Format& to, const Bits& sign, const Unpacked& x) {
  const Bits significand = x.significand.resized(to.words()) << (to.precision() - from.precision());
  return sign | (to.in_exponent_field(x.exponent + (to.bias() - from.bias() - 1)) + significand);
}

}  // namespace

Bits widen_finite(const Format& from, const Format& to, const Bits& x) {
  return widen_unpacked(from, to, to.sign_if(from.is_negative(x)), unpack(from, x, Range::Any));
}

// A subnormal input is far below the narrower format's range, so it can be unpacked as if it were normal.
Bits narrow_finite(const Format& from, const Setting& s, const Bits& x) {
  const Format& to = s.format;
  const Unpacked value = unpack(from, x, Range::Normal);
  const Bits significand = shift_right_sticky(value.significand, from.precision() - to.precision() - least_guard_bits);
  const Unpacked narrow{value.exponent + (to.bias() - from.bias()), significand.resized(to.words()), least_guard_bits};
  return s.round(to.sign_if(from.is_negative(x)), narrow, Range::Any);
}

Bits widen_special(const Setting& s, const Real& x) {
  const Format& from = s.format;
  const Format to(s.detail);
  const Bits payload = select(from.is_nan(x), s.passed(x), x) & from.fraction_mask();
  return to.sign_if(from.is_negative(x)) | to.infinity() |
         payload.resized(to.words()) << (to.precision() - from.precision());
}

Bits widen(const Setting& s, const Real& x) {
  const Format& from = s.format;
  const Format to(s.detail);
  const Bits sign = to.sign_if(from.is_negative(x));
  return emit::first_match<Bits>({{!from.is_finite(x), widen_special(s, x)}, {s.reads_zero(x), sign}},
                                 widen_unpacked(from, to, sign, s.unpack(x, Range::Any)));
}

Bits widen_half(const Setting& s, const Real& x) {
  Setting widening = s;
  widening.detail = 32;
  return widen(widening, x);
}

Bits narrow_special(const Setting& s, const Real& x) {
  const Format from(s.detail);
  const Format& to = s.format;
  const Bits payload = ((x & from.fraction_mask()) >> (from.precision() - to.precision())).resized(to.words());
  return to.sign_if(from.is_negative(x)) | to.infinity() |
         select(from.is_nan(x), to.quiet(s.any_nan ? Bits(0) : payload), 0);
}

Bits narrow(const Setting& s, const Real& x) {
  const Format from(s.detail);
  return emit::first_match<Bits>(
      {{!from.is_finite(x), narrow_special(s, x)}, {from.is_zero(x), s.format.sign_if(from.is_negative(x))}},
      narrow_finite(from, s, x));
}

Bits pack_halves(const Setting& s, const Real& a, const Real& b) {
  Setting truncating = s;
  truncating.mode.rounding = Rounding::TowardZero;
  return narrow(truncating, a) | narrow(truncating, b) << 16;
}

}  // namespace divscale::recipes
