#include "softfloat/unpacked.h"

namespace divscale::softfloat {
namespace {

// The magnitude, for an exponent within the format's.
Bits rounded_magnitude(const Format& f, FloatMode mode, const Bits& sign, const Unpacked& x) {
  const uint64_t last_place = uint64_t{1} << x.guard_bits;
  const Bits is_odd = (x.significand >> x.guard_bits) & 1;
  const Bits increment = mode.is_nearest() ? Bits(is_odd[0] + static_cast<uint32_t>(last_place / 2 - 1))
                                           : select(rounds_away(f, mode, sign), Bits(last_place - 1), 0);
  // The leading one adds itself to the exponent field, and so does a carry out of the rounding.
  return f.in_exponent_field(x.exponent - 1) + ((x.significand + increment) >> x.guard_bits);
}

// Flushing rounds as if the exponent had no lower limit, so only a carry from just below the normals reaches them.
Bits with_underflow(const Format& f, FloatMode mode, const Bits& sign, const Unpacked& x) {
  if (mode.flushes_results()) {
    const Bits magnitude = rounded_magnitude(f, mode, sign, {max(x.exponent, -1), x.significand, x.guard_bits});
    return select(as_int(magnitude.top()) < as_int(Bits(f.smallest_normal()).top()), 0, magnitude);
  }
  const Int exponent = max(x.exponent, 1);
  return rounded_magnitude(f, mode, sign,
                           {exponent, shift_right_sticky(x.significand, exponent - x.exponent), x.guard_bits});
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

Bool rounds_away(const Format& f, FloatMode mode, const Bits& sign) {
  if (mode.rounding == Rounding::Up) return !f.is_negative(sign);
  return mode.rounding == Rounding::Down ? f.is_negative(sign) : false;
}

Bits overflowed(const Format& f, FloatMode mode, const Bits& sign) {
  if (f.width() == 16 && mode.switches.fp16_ovfl) return f.largest();
  return select(Bool(mode.is_nearest()) || rounds_away(f, mode, sign), Bits(f.infinity()), f.largest());
}

Bits round_and_pack(const Format& f, FloatMode mode, const Bits& sign, const Unpacked& x, Range range) {
  if (range == Range::Normal) return sign | rounded_magnitude(f, mode, sign, x);
  const Bits magnitude = with_underflow(f, mode, sign, x);
  // A carry into the infinities is an overflow already, unless that saturates.
  const Bool carries = Bool(mode.switches.fp16_ovfl) && magnitude == f.infinity();
  return sign | select(x.exponent >= f.special_exponent() || carries, overflowed(f, mode, sign), magnitude);
}

}  // namespace divscale::softfloat
