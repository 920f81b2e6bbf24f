#include "softfloat/unpacked.h"

namespace divscale::softfloat {
namespace {

// The magnitude, for an exponent within the format's.
Bits rounded_magnitude(const Format& f, FloatMode mode, const Unpacked& x) {
  constexpr uint64_t just_below_half = (1 << (guard_bits - 1)) - 1;
  const Bits is_odd = (x.significand >> guard_bits) & 1;
  const Bits increment = mode.rounding == Rounding::TowardZero ? 0 : is_odd.resized(1) + just_below_half;
  // The leading one adds itself to the exponent field, and so does a carry out of the rounding.
  return f.in_exponent_field(x.exponent - 1) + ((x.significand + increment) >> guard_bits);
}

// Flushing rounds as if the exponent had no lower limit, so only a carry from just below the normals reaches them.
Bits with_underflow(const Format& f, FloatMode mode, const Unpacked& x) {
  if (mode.flushes()) {
    const Bits magnitude = rounded_magnitude(f, mode, x);
    return select(x.exponent < 0 || f.is_zero_or_subnormal(magnitude), 0, magnitude);
  }
  const Int exponent = max(x.exponent, 1);
  return rounded_magnitude(f, mode, {exponent, shift_right_sticky(x.significand, exponent - x.exponent)});
}

}  // namespace

Unpacked unpack(const Format& f, const Bits& x, Range range) {
  if (range == Range::Normal) return {f.exponent(x), (x & f.fraction_mask()) | f.smallest_normal()};
  // A subnormal moves up until its leading one is in the exponent field.
  const Int shift = max(f.fraction_bits() - highest_bit(f.magnitude(x)), 0);
  const Bits moved = shift_left(f.magnitude(x), shift);
  return {as_int((moved >> f.fraction_bits())[0]) - shift, unpack(f, moved, Range::Normal).significand};
}

Unpacked unpack_as_stored(const Format& f, const Bits& x, Range range) {
  if (range == Range::Normal) return unpack(f, x, range);
  const Int exponent = max(f.exponent(x), 1);
  return {exponent, f.magnitude(x) - f.in_exponent_field(exponent - 1)};
}

Bits round_and_pack(const Format& f, FloatMode mode, const Bits& sign, const Unpacked& x, Range range) {
  if (range == Range::Normal) return sign | rounded_magnitude(f, mode, x);
  const uint64_t overflow = mode.rounding == Rounding::TowardZero ? f.infinity() - 1 : f.infinity();
  return sign | select(x.exponent >= f.special_exponent(), overflow, with_underflow(f, mode, x));
}

}  // namespace divscale::softfloat
