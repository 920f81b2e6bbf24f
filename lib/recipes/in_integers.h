// Sums and products in integers, for any operands and any mode, with no branch.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes::in_integers {

inline Bool has_zero_factor(const Setting& s, const Bits& a, const Bits& b) {
  return s.reads_zero(a) || s.reads_zero(b);
}

Bits add(const Setting& setting, const Real& a, const Real& b);
Bits multiply(const Setting& setting, const Real& a, const Real& b);

// (a * b + c) * 2^k, rounded once.
Bits multiply_add(const Setting& setting, const Real& a, const Real& b, const Real& c, const Int& k);

// a * b + c of three f32, rounded once, straight to a half.
Bits multiply_add_to_half(const Setting& setting, const Real& a, const Real& b, const Real& c);

// Whether a * b is 0 * inf.
Bool is_invalid_product(const Setting& setting, const Real& a, const Real& b);

// Within the middle half of the exponents, less one (2^-65 to 2^63 for f32), a * b + c cannot overflow, and is either
// zero or at least c / 2^(2 * precision), which is normal.
Bool any_beyond_fast_range(const Format& format, std::initializer_list<Bits> values);

// add, multiply and multiply_add as calls of shared routines, for a rare path.
Bits call_add(const Setting& setting, const Bits& a, const Bits& b);
Bits call_multiply(const Setting& setting, const Bits& a, const Bits& b);
Bits call_multiply_add(const Setting& setting, const Bits& a, const Bits& b, const Bits& c, const Int& k);

}  // namespace divscale::recipes::in_integers
