#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// Of a zero or a subnormal, correctly rounded.
Bits square_root_of_subnormal(const Setting& setting, const Bits& x);

}  // namespace divscale::recipes
