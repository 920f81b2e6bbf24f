// The reciprocals that keep infinities out of a shader.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

using Unary = Bits (*)(const Setting& setting, const Real& x);

inline Bits at_most_largest(const Format& f, const Bits& x) { return select(f.is_infinite(x), x - 1, x); }

template <Unary operation>
Bits clamping_infinity(const Setting& s, const Real& x) {
  return at_most_largest(s.format, operation(s, x));
}

template <Unary operation>
Bits zeroing_infinity(const Setting& s, const Real& x) {
  const Bits result = operation(s, x);
  return select(s.format.is_infinite(result), s.format.sign(result), result);
}

}  // namespace divscale::recipes
