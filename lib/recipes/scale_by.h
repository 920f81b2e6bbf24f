// Operations on the exponent.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// x * 2^k, rounded. call_scale_by calls a shared routine, and needs a k that is already limited.
Bits scale_by(const Setting& setting, const Real& x, const Bits& k);
Bits call_scale_by(const Setting& setting, const Bits& x, const Int& k);

// Clamps a signed exponent of any width to a bound that is large enough to take every float out of range.
Int limited_exponent(const Bits& k, unsigned width);

// x = frexp_fraction(x) * 2^frexp_exponent(x). A half's exponent has 16 bits.
Bits frexp_fraction(const Setting& setting, const Real& x);
Bits frexp_exponent(const Setting& setting, const Real& x);

}  // namespace divscale::recipes
