#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// On the sign bit alone, whatever the mode.
inline Bits negate(const Setting& s, const Bits& x) { return x ^ s.format.sign_bit(); }
inline Bits magnitude(const Setting& s, const Bits& x) { return s.format.magnitude(x); }

}  // namespace divscale::recipes
