#pragma once

#include "recipes/setting.h"

// Rounding to an integer, without a branch. The device's instruction does the work, where it has floats of the width.
// Tests on bits mend what devices disagree on: subnormals, the sign of a zero result, and NaNs.
namespace divscale::recipes {

Bits round_down(const Setting& setting, const Real& x);
Bits round_up(const Setting& setting, const Real& x);
Bits round_toward_zero(const Setting& setting, const Real& x);
Bits round_ties_even(const Setting& setting, const Real& x);
Bits round_ties_away(const Setting& setting, const Real& x);

// x - floor(x), rounded. SPIR-V's may round up to 1, and AMD's stays below.
Bits fraction(const Setting& setting, const Real& x);
Bits fraction_below_one(const Setting& setting, const Real& x);

}  // namespace divscale::recipes
