// Sine and cosine of x turns. At f32 they are within 1 ulp of the correctly rounded result, and at f16 they are it.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

Bits sine(const Setting& setting, const Real& x);
Bits cosine(const Setting& setting, const Real& x);

// The PS4's, for which a finite angle beyond 256 turns counts as +0.
template <auto wave>
Bits within_256_turns(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const uint64_t first_beyond = f.number(256, 0) + 1;
  return wave(s, {select(f.magnitude(x) - first_beyond < f.infinity() - first_beyond, 0, x), x.known});
}

}  // namespace divscale::recipes
