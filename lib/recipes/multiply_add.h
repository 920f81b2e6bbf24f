// Sums and products that are built from those of recipes/in_integers.h and recipes/ieee.h, or on a trusted Fma.
#pragma once

#include "recipes/in_integers.h"

namespace divscale::recipes {

template <auto add>
Bits subtract(const Setting& s, const Real& a, const Real& b) {
  return add(s, a, {b ^ s.format.sign_bit(), b.known});
}

Bits multiply_by_fma(const Setting& setting, const Real& a, const Real& b);

// (a * b + c) * 2^k where `scales` holds, else unscaled. It rounds once.
Bits multiply_add_scaled(const Setting& setting, const Real& a, const Real& b, const Real& c, const Bool& scales,
                         const Int& k);
inline Bits multiply_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return multiply_add_scaled(s, a, b, c, false, 0);
}

// Rounds twice.
inline Bits multiply_then_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return in_integers::add(s, {in_integers::multiply(s, a, b), {.is_number = a.known.is_finite && b.known.is_finite}},
                          c);
}

// Direct3D 9's: zero times anything is +0.
template <auto multiply>
Bits legacy_product(const Setting& s, const Real& a, const Real& b) {
  return select(in_integers::has_zero_factor(s, a, b), 0, multiply(s, a, b));
}

// The product of Direct3D 9's lighting instruction.
Bits multiply_for_lighting(const Setting& setting, const Real& a, const Real& b, const Real& c);

// Direct3D 9's product plus an addend. These instructions always flush.
template <auto product_sum>
Bits legacy_product_sum(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Bits zero = s.mode.rounding == Rounding::Down ? s.format.sign(c) : 0;
  const Bits zero_plus_c = s.with_nans({c}, false, select(s.reads_zero(c), zero, c));
  return select(in_integers::has_zero_factor(s, a, b), zero_plus_c, product_sum(s, a, b, c));
}

}  // namespace divscale::recipes
