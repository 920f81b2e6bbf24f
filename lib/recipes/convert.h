// Conversions between widths, in integers and correctly rounded.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// Of a subnormal, which is a normal number in any wider format.
Bits widen_subnormal(const Format& from, const Format& to, const Bits& x);

// Of a finite number that is not zero, to the setting's format.
Bits narrow_finite(const Format& from, const Setting& setting, const Bits& x);

}  // namespace divscale::recipes
