#include "recipes/convert.h"

namespace divscale::recipes {

Bits widen_subnormal(const Format& from, const Format& to, const Bits& x) {
  const Unpacked value = unpack(from, x, Range::Any);
  const Unpacked wide{value.exponent + (to.bias() - from.bias()),
                      value.significand.resized(to.words()) << (to.precision() - from.precision() + guard_bits)};
  return round_and_pack(to, {}, to.sign_if(from.is_negative(x)), wide, Range::Normal);
}

// A subnormal is far below all of the narrower format, so it may pass for a normal number.
Bits narrow_finite(const Format& from, const Setting& s, const Bits& x) {
  const Format& to = s.format;
  const Unpacked value = unpack(from, x, Range::Normal);
  const Bits significand = shift_right_sticky(value.significand, from.precision() - to.precision() - guard_bits);
  const Unpacked narrow{value.exponent + (to.bias() - from.bias()), significand.resized(to.words())};
  return s.round(to.sign_if(from.is_negative(x)), narrow, Range::Any);
}

}  // namespace divscale::recipes
