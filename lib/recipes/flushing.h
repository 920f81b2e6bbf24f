// The device's own arithmetic as if it flushed subnormals, with no branch. The operands are flushed already.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes::flushing {

Bits multiply(const Format& format, const Bits& a, const Bits& b);
Bits divide(const Setting& setting, const Real& n, const Real& d);

// Not for halves, which have too few exponents to scale a product.
Bits multiply_add(const Format& format, const Bits& a, const Bits& b, const Bits& c);

}  // namespace divscale::recipes::flushing
