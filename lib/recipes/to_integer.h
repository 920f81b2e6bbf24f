#pragma once

#include "recipes/setting.h"

// Rounding to an integer, without a branch. The device's instruction does the work. Tests on bits mend what devices
// disagree on: subnormals, the sign of a zero result, and NaNs.
namespace divscale::recipes {

Bits round_down(const Setting& setting, const Bits& x);
Bits round_up(const Setting& setting, const Bits& x);
Bits round_toward_zero(const Setting& setting, const Bits& x);
Bits round_ties_even(const Setting& setting, const Bits& x);
Bits round_ties_away(const Setting& setting, const Bits& x);
Bits fraction(const Setting& setting, const Bits& x);

}  // namespace divscale::recipes
