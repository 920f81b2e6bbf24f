// Reciprocals, roots, powers, logarithms and waves from the device's own estimates.
#pragma once

#include "recipes/setting.h"

// Corrected until they are correctly rounded, on a device that flushes, fuses, and whose estimates are good enough.
// Whether they are shows on the few operands whose results lie next to a midpoint, and a probe tries all of those.
namespace divscale::recipes::native {

Bits reciprocal(const Setting& setting, const Real& x);
Bits reciprocal_root(const Setting& setting, const Real& x);
Bits square_root(const Setting& setting, const Real& x);

}  // namespace divscale::recipes::native

// As they are, for --fast.
namespace divscale::recipes::fast {

Bits reciprocal(const Setting& setting, const Real& x);
Bits reciprocal_root(const Setting& setting, const Real& x);
Bits power_of_two(const Setting& setting, const Real& x);
Bits logarithm(const Setting& setting, const Real& x);
Bits sine(const Setting& setting, const Real& x);
Bits cosine(const Setting& setting, const Real& x);

template <emit::Primitive primitive>
Bits estimate(const Setting& s, const Real& x) {
  return Format::as_bits(apply(primitive, s.format.as_float(x)));
}

}  // namespace divscale::recipes::fast
