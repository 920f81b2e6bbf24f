// The device's own arithmetic as if it kept subnormals, with no branch.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes::preserving {

// `usual` is the device's result.
Bits add(const Format& format, const Bits& a, const Bits& b, const Bits& usual);
Bits multiply_singles(const Bits& a, const Bits& b);

// Not for halves, which have too few exponents to scale a product.
Bits multiply_add(const Format& format, const Bits& a, const Bits& b, const Bits& c);

}  // namespace divscale::recipes::preserving
