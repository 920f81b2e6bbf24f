// 2^x and the logarithm to base 2. At f32 they are within 1 ulp of the correctly rounded result, and at f16 they are
// it.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

Bits power_of_two(const Setting& setting, const Real& x);
Bits logarithm(const Setting& setting, const Real& x);

}  // namespace divscale::recipes
