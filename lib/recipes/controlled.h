// The device's own operations, held to a subnormal mode. They keep its precision: docs/own-floats.md says what that
// means near the subnormals. When the mode flushes inputs, their operands are flushed already.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes::controlled {

Bits add(const Setting& setting, const Bits& a, const Bits& b);
Bits subtract(const Setting& setting, const Bits& a, const Bits& b);
Bits multiply(const Setting& setting, const Bits& a, const Bits& b);
Bits divide(const Setting& setting, const Real& n, const Real& d);
Bits multiply_add(const Setting& setting, const Bits& a, const Bits& b, const Bits& c);
Bits square_root(const Setting& setting, const Bits& x);
Bits ldexp(const Setting& setting, const Bits& x, const Bits& k);

// The setting's format is the narrower one: only its subnormals can be seen.
Bits widen(const Setting& setting, const Bits& x);
Bits narrow(const Setting& setting, const Bits& x);

}  // namespace divscale::recipes::controlled
