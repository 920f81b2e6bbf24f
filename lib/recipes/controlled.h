// The device's own operations, held to a subnormal mode. Where an operand or the result is subnormal, or may have been
// flushed, the answer is the correctly rounded one. Elsewhere it is the device's.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes::controlled {

Bits add(const Setting& setting, const Bits& a, const Bits& b);
Bits subtract(const Setting& setting, const Bits& a, const Bits& b);
Bits multiply(const Setting& setting, const Bits& a, const Bits& b);
Bits divide(const Setting& setting, const Bits& n, const Bits& d);
Bits multiply_add(const Setting& setting, const Bits& a, const Bits& b, const Bits& c);
Bits square_root(const Setting& setting, const Bits& x);
Bits ldexp(const Setting& setting, const Bits& x, const Bits& k);

inline Bits negate(const Setting& s, const Bits& x) { return s.read(x) ^ s.format.sign_bit(); }
inline Bits magnitude(const Setting& s, const Bits& x) { return s.format.magnitude(s.read(x)); }

// The setting's format is the narrower one: only its subnormals can be seen.
Bits widen(const Setting& setting, const Bits& x);
Bits narrow(const Setting& setting, const Bits& x);

}  // namespace divscale::recipes::controlled
