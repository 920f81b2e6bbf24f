#include "recipes/unpacked.h"

namespace divscale::recipes {
namespace {

Bits scale_any(const Format& f, const std::vector<Bits>& operands) {
  const Bits& x = operands[0];
  const Unpacked value = unpack(f, x, Range::Any);
  const Unpacked scaled{value.exponent + as_int(operands[1][0]), value.significand << guard_bits};
  return emit::first_match<Bits>({{f.is_nan(x), f.quiet(x)}, {f.is_zero(x) || !f.is_finite(x), x}},
                                 f.sign(x) | round_and_pack(f, scaled, Range::Any));
}

}  // namespace

Unpacked unpack(const Format& f, const Bits& x, Range range) {
  if (range == Range::Normal) return {f.exponent(x), (x & f.fraction_mask()) | f.smallest_normal()};
  // A subnormal moves up until its leading one is in the exponent field.
  const Bits significand = select(f.is_zero_or_subnormal(x), f.magnitude(x), unpack(f, x, Range::Normal).significand);
  const Int shift = f.fraction_bits() - highest_bit(significand);
  return {max(f.exponent(x), 1) - shift, shift_left(significand, shift)};
}

Bits round_and_pack(const Format& f, const Unpacked& x, Range range) {
  const bool any = range == Range::Any;
  const Int exponent = any ? max(x.exponent, 1) : x.exponent;
  const Bits significand = any ? shift_right_sticky(x.significand, exponent - x.exponent) : x.significand;

  constexpr uint64_t just_below_half = (1 << (guard_bits - 1)) - 1;
  const Bits is_odd = (significand >> guard_bits) & 1;
  const Bits rounded = (significand + (is_odd.resized(1) + just_below_half)) >> guard_bits;

  // The leading one adds itself to the exponent field, and so does a carry out of the rounding.
  const Bits packed = (Bits(as_uint(exponent - 1)).resized(f.words()) << f.fraction_bits()) + rounded;
  return any ? select(exponent >= f.special_exponent(), f.infinity(), packed) : packed;
}

Bits scale_by(const Format& format, const Bits& x, const Int& k) {
  return call_routine("general_scale", format, scale_any, {x.resized(format.words()), Bits(as_uint(k))});
}

}  // namespace divscale::recipes
