#include "recipes/unpacked.h"

namespace divscale::recipes {
namespace {

Bits scale_any(const Setting& s, const std::vector<Bits>& operands) {
  const Format& f = s.format;
  const Bits& x = operands[0];
  const Unpacked value = unpack(f, x, Range::Any);
  const Unpacked scaled{value.exponent + as_int(operands[1][0]), value.significand << guard_bits};
  return emit::first_match<Bits>({{f.is_nan(x), f.quiet(x)}, {f.is_zero(x) || !f.is_finite(x), x}},
                                 round_and_pack(s, f.sign(x), scaled, Range::Any));
}

// The magnitude, for an exponent within the format's.
Bits rounded_magnitude(const Setting& s, const Unpacked& x) {
  constexpr uint64_t just_below_half = (1 << (guard_bits - 1)) - 1;
  const Bits is_odd = (x.significand >> guard_bits) & 1;
  const Bits increment = s.mode.rounding == Rounding::TowardZero ? 0 : is_odd.resized(1) + just_below_half;
  // The leading one adds itself to the exponent field, and so does a carry out of the rounding.
  return (Bits(as_uint(x.exponent - 1)).resized(s.format.words()) << s.format.fraction_bits()) +
         ((x.significand + increment) >> guard_bits);
}

// Flushing rounds as if the exponent had no lower limit, so only a carry from just below the normals reaches them.
Bits with_underflow(const Setting& s, const Unpacked& x) {
  if (s.mode.flushes()) {
    const Bits magnitude = rounded_magnitude(s, x);
    return select(x.exponent < 0 || s.format.is_zero_or_subnormal(magnitude), 0, magnitude);
  }
  const Int exponent = max(x.exponent, 1);
  return rounded_magnitude(s, {exponent, shift_right_sticky(x.significand, exponent - x.exponent)});
}

}  // namespace

Unpacked unpack(const Format& f, const Bits& x, Range range) {
  if (range == Range::Normal) return {f.exponent(x), (x & f.fraction_mask()) | f.smallest_normal()};
  // A subnormal moves up until its leading one is in the exponent field.
  const Bits significand = select(f.is_zero_or_subnormal(x), f.magnitude(x), unpack(f, x, Range::Normal).significand);
  const Int shift = f.fraction_bits() - highest_bit(significand);
  return {max(f.exponent(x), 1) - shift, shift_left(significand, shift)};
}

Bits round_and_pack(const Setting& s, const Bits& sign, const Unpacked& x, Range range) {
  const Format& f = s.format;
  if (range == Range::Normal) return sign | rounded_magnitude(s, x);
  const uint64_t overflow = s.mode.rounding == Rounding::TowardZero ? f.infinity() - 1 : f.infinity();
  return sign | select(x.exponent >= f.special_exponent(), overflow, with_underflow(s, x));
}

Bits scale_by(const Setting& s, const Bits& x, const Int& k) {
  return call_routine("general_scale", s, scale_any, {x.resized(s.format.words()), Bits(as_uint(k))});
}

}  // namespace divscale::recipes
