// AMD's instructions on a device whose own are the same, but for a NaN's bits. Nothing promises that: each is used only
// where a probe has found it right, or under --fast, which allows for what devices differ on.
#pragma once

#include "recipes/own_nans.h"

namespace divscale::recipes::native {

// Adding it makes +0 of either zero. Mesa 22 drops a sum with a constant one, which only a probe could rule out.
Float plus_zero(const Setting& setting);

Bits add(const Setting& setting, const Real& a, const Real& b);
Bits subtract(const Setting& setting, const Real& a, const Real& b);
Bits multiply(const Setting& setting, const Real& a, const Real& b);
Bits multiply_add(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits multiply_then_add(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits multiply_legacy(const Setting& setting, const Real& a, const Real& b);
Bits multiply_add_legacy(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits multiply_then_add_legacy(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits ldexp(const Setting& setting, const Real& x, const Bits& k);

// Keeps subnormals, where the device's Fma flushes them.
Bits guarded_multiply_add(const Setting& setting, const Real& a, const Real& b, const Real& c);

Real minimum(const Setting& setting, const Real& a, const Real& b);
Real maximum(const Setting& setting, const Real& a, const Real& b);
Bits minimum_of_three(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits maximum_of_three(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits median(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits minimum_legacy(const Setting& setting, const Real& a, const Real& b);
Bits maximum_legacy(const Setting& setting, const Real& a, const Real& b);
Bool compare_by(const Setting& setting, const Real& a, const Real& b, const Bits& relation);
inline Bool compare(const Setting& s, const Real& a, const Real& b) { return native::compare_by(s, a, b, s.detail); }
Bits saturate(const Setting& setting, const Real& x);
Bits output_multiplier(const Setting& setting, const Real& x, const Bits& field);

template <emit::Primitive rounding>
Bits to_integer(const Setting& s, const Real& x) {
  const Bits rounded = Format::as_bits(apply(rounding, s.format.as_float(x)));
  return s.any_nan ? rounded : select(is_nan_alone(s, x), s.passed(x), rounded);
}

Bits fraction(const Setting& setting, const Real& x);
Bits fraction_below_one(const Setting& setting, const Real& x);

Bits to_signed(const Setting& setting, const Real& x);
Bits to_unsigned(const Setting& setting, const Real& x);
Bits floor_to_signed(const Setting& setting, const Real& x);
Bits pack_signed_norms(const Setting& setting, const Real& a, const Real& b);
Bits pack_unsigned_norms(const Setting& setting, const Real& a, const Real& b);
Bits from_signed(const Setting& setting, const Bits& x);
Bits from_unsigned(const Setting& setting, const Bits& x);

}  // namespace divscale::recipes::native
