#include "recipes/square_root.h"

namespace divscale::recipes {
namespace {

// One bit a step, as by hand. The remainder never exceeds twice the root, so it needs four bits beyond the precision.
Bits root_by_digits(const Setting& s, const std::vector<Bits>& operands) {
  const Format& f = s.format;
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
  return s.round(0, {as_int(twice_exponent >> 1), root << 1 | Bits(one_if(remainder != 0))}, Range::Normal);
}

}  // namespace

Bits square_root_of_subnormal(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  return select(f.is_negative(x), f.default_nan(), call_routine("general_sqrt", s, root_by_digits, {x}));
}

}  // namespace divscale::recipes
