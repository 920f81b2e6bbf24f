// Halves through the device's f32 instructions, which need no Float16.
#pragma once

#include "recipes/own_nans.h"

namespace divscale::recipes::through_singles {

// The conversions' markers. They keep subnormal halves.
Bits widen(const Setting& setting, const Real& x);
Bits narrow(const Setting& setting, const Real& x);
Bits pack_toward_zero(const Setting& setting, const Real& a, const Real& b);

Bits multiply_add(const Setting& setting, const Real& a, const Real& b, const Real& c);

// For --fast: two sums, each rounded. The products are exact.
Bits dot_product(const Setting& setting, const Bits& a, const Bits& b, const Real& c);

// A half as an f32, and an f32 as the nearest half. A NaN becomes any NaN.
Real as_single(const Real& x);
Bits as_half(const Setting& setting, const Bits& x);
Setting for_singles(const Setting& setting);

// An f32 has over twice a half's precision, so rounding its correctly rounded result again does no harm.
template <auto of_singles>
Bits unary(const Setting& s, const Real& x) {
  return with_root_nans(s, x, as_half(s, of_singles(for_singles(s), as_single(x))));
}

template <auto of_singles>
Bits binary(const Setting& s, const Real& a, const Real& b) {
  return with_own_nans(s, {a, b}, as_half(s, of_singles(for_singles(s), as_single(a), as_single(b))));
}

}  // namespace divscale::recipes::through_singles
