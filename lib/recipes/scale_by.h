// Operations on the exponent.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// x * 2^k, rounded. The second is a shared routine, for a k that is limited already.
Bits scale_by(const Setting& setting, const Real& x, const Bits& k);
Bits call_scale_by(const Setting& setting, const Bits& x, const Int& k);

// A signed integer of any width, limited to where it already takes every float out of range.
Int limited_exponent(const Bits& k, unsigned width);

// x is the first times two to the second.
Bits frexp_fraction(const Setting& setting, const Real& x);
Bits frexp_exponent(const Setting& setting, const Real& x);

}  // namespace divscale::recipes
