#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// Each rounds once.
Bits multiply(const Setting& setting, const Bits& a, const Bits& b);
Bits multiply_add(const Setting& setting, const Bits& a, const Bits& b, const Bits& c);

// (a * b + c) * 2^k where `scales` holds, else unscaled. Flushes its result but not its operands.
Bits multiply_add_scaled(const Setting& setting, const Bits& a, const Bits& b, const Bits& c, const Bool& scales,
                         const Int& k);

// For any operands, taken as they are, in shared routines without a fast path.
Bits add_general(const Setting& setting, const Bits& a, const Bits& b);
Bits multiply_general(const Setting& setting, const Bits& a, const Bits& b);
Bits multiply_add_general(const Setting& setting, const Bits& a, const Bits& b, const Bits& c, const Int& k);

}  // namespace divscale::recipes
