#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// x * 2^k, correctly rounded. A NaN is quieted.
Bits scale_by(const Setting& setting, const Bits& x, const Int& k);

// A signed integer of any width, limited to where it already takes every float out of range.
Int limited_exponent(const Bits& k, unsigned width);

}  // namespace divscale::recipes
