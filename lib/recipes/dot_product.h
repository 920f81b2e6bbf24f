#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// The products of two pairs of halves, plus an f32, rounded once. It ignores the mode.
Bits dot_product(const Setting& setting, const Bits& a, const Bits& b, const Real& c);

}  // namespace divscale::recipes
