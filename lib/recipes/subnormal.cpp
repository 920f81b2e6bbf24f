#include "recipes/subnormal.h"

#include "recipes/unpacked.h"

namespace divscale::recipes {
namespace {

// One bit a step, as by hand. The remainder never exceeds twice the root, so it needs four bits beyond the precision.
Bits root_by_digits(const Format& f, const std::vector<Bits>& operands) {
  const Unpacked x = unpack(f, operands[0], Range::Any);
  const Uint twice_exponent = as_uint(x.exponent + f.bias());
  const Bits radicand = select((twice_exponent & 1) != 0, x.significand << 1, x.significand);  // in [1, 4)

  Bits root = 0;
  Bits remainder = 0;
  for (int digit = 0; digit <= f.precision(); ++digit) {
    const int place = f.fraction_bits() - 2 * digit;
    const Bits next_bits = Bits((place >= 0 ? radicand >> place : radicand << -place)[0] & (place < -1 ? 0 : 3));
    const size_t words = digit + 4 < 32 ? 1 : 2;
    remainder = remainder.resized(words) << 2 | next_bits;
    const Bits trial = root.resized(words) << 2 | 1;
    const Bool fits = remainder >= trial;
    remainder = select(fits, remainder - trial, remainder);
    root = root.resized(words) << 1 | Bits(one_if(fits));
  }
  // A root is never halfway between two floats, so the sticky bit may always be set.
  return round_and_pack(f, {as_int(twice_exponent >> 1), root << 1 | 1}, Range::Normal);
}

Bits sign_in(const Format& to, const Bool& negative) { return select(negative, Bits(to.sign_bit()), Bits(0)); }

}  // namespace

Bits square_root_of_subnormal(const Format& f, const Bits& x) {
  return emit::first_match<Bits>({{f.is_zero(x), x}, {f.is_negative(x), f.default_nan()}},
                                 call_routine("general_sqrt", f, root_by_digits, {x}));
}

Bits widen_subnormal(const Format& from, const Format& to, const Bits& x) {
  const Unpacked value = unpack(from, x, Range::Any);
  const Unpacked wide{value.exponent + (to.bias() - from.bias()),
                      value.significand.resized(to.words()) << (to.precision() - from.precision() + guard_bits)};
  return sign_in(to, from.is_negative(x)) | select(from.is_zero(x), 0, round_and_pack(to, wide, Range::Normal));
}

// A subnormal is far below all of the narrower format, so it may pass for a normal number.
Bits narrow_finite(const Format& from, const Format& to, const Bits& x) {
  const Unpacked value = unpack(from, x, Range::Normal);
  const Bits significand = shift_right_sticky(value.significand, from.precision() - to.precision() - guard_bits);
  const Unpacked narrow{value.exponent + (to.bias() - from.bias()), significand.resized(to.words())};
  return sign_in(to, from.is_negative(x)) | round_and_pack(to, narrow, Range::Any);
}

}  // namespace divscale::recipes
