// Sums and products to nearest on a device whose own are IEEE 754's, with no branch. Only subnormals and a NaN's bits
// are left to mend. The mode either flushes or keeps all subnormals.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes::ieee {

Bits add(const Setting& setting, const Real& a, const Real& b);
Bits multiply(const Setting& setting, const Real& a, const Real& b);  // keeps subnormals only at f32
Bits multiply_add(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits multiply_then_add(const Setting& setting, const Real& a, const Real& b, const Real& c);  // always flushes

}  // namespace divscale::recipes::ieee
