#pragma once

#include "recipes/setting.h"

// Correctly rounded roots, with no branch. Only call_square_root follows a direction other than to nearest.
namespace divscale::recipes {

Bits square_root(const Setting& setting, const Real& x);
Bits reciprocal_root(const Setting& setting, const Real& x);

// A shared routine, for a rare path.
Bits call_square_root(const Setting& setting, const Bits& x);

}  // namespace divscale::recipes
