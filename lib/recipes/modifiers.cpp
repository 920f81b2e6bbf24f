#include "recipes/modifiers.h"

namespace divscale::recipes {

Bits output_multiplier(const Setting& s, const Real& x, const Bits& field) {
  const Format& f = s.format;
  if (turns_omod_off(s.mode)) return x;
  const Uint choice = field[0] & 3;
  const Bool halves = choice == 3;
  const Int k = select(halves, Int(-1), as_int(choice));
  return emit::first_match<Bits>(
      {
          {choice == 0 || !f.is_finite(x), x},
          {f.exponent(x) == 0, 0},
          {halves && f.exponent(x) == 1, f.sign(x)},
          {!halves && f.exponent(x) >= f.special_exponent() - k, s.overflow(f.sign(x))},
      },
      x + f.in_exponent_field(k));
}

// As bits, NaNs and negative numbers all lie above +infinity.
Bits saturate(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Bits limited = select(x > f.infinity(), 0, lesser(x, f.one()));
  return s.mode.switches.dx10_clamp ? limited : select(f.is_nan(x), x, limited);
}

}  // namespace divscale::recipes
