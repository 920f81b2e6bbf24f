#include "softfloat/unpacked.h"

namespace divscale::softfloat {
namespace {

// The magnitude, for an exponent within the format's.
Bits rounded_magnitude(const Format& f, FloatMode mode, const Unpacked& x) {
  constexpr uint64_t just_below_half = (1 << (guard_bits - 1)) - 1;
  const Bits is_odd = (x.significand >> guard_bits) & 1;
  const Bits increment = mode.rounding == Rounding::TowardZero ? 0 : is_odd.resized(1) + just_below_half;
  // The leading one adds itself to the exponent field, and so does a carry out of the rounding.
  return (Bits(as_uint(x.exponent - 1)).resized(f.words()) << f.fraction_bits()) +
         ((x.significand + increment) >> guard_bits);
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
  const Bits significand = select(f.is_zero_or_subnormal(x), f.magnitude(x), unpack(f, x, Range::Normal).significand);
  const Int shift = f.fraction_bits() - highest_bit(significand);
  return {max(f.exponent(x), 1) - shift, shift_left(significand, shift)};
}

Bits round_and_pack(const Format& f, FloatMode mode, const Bits& sign, const Unpacked& x, Range range) {
  if (range == Range::Normal) return sign | rounded_magnitude(f, mode, x);
  const uint64_t overflow = mode.rounding == Rounding::TowardZero ? f.infinity() - 1 : f.infinity();
  return sign | select(x.exponent >= f.special_exponent(), overflow, with_underflow(f, mode, x));
}

}  // namespace divscale::softfloat
