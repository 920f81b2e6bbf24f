#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// Correctly rounded.
Bits square_root_of_subnormal(const Setting& setting, const Bits& x);

}  // namespace divscale::recipes
