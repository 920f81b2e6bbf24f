// Conversions between floats and integers. All saturate.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// A half comes from the low 16 bits of x.
Bits from_signed(const Setting& setting, const Bits& x);
Bits from_unsigned(const Setting& setting, const Bits& x);

// Truncated; 0 for a NaN.
Bits to_signed(const Setting& setting, const Real& x);
Bits to_unsigned(const Setting& setting, const Real& x);

// The same from a half, to 16 bits.
Bits to_signed_short(const Setting& setting, const Real& x);
Bits to_unsigned_short(const Setting& setting, const Real& x);

// floor(x) and floor(x + 1/2) of an f32. A NaN saturates by its sign.
Bits floor_to_signed(const Setting& setting, const Real& x);
Bits nearest_to_signed(const Setting& setting, const Real& x);

// Two 16-bit fractions in a word, a's in the low half.
Bits pack_signed_norms(const Setting& setting, const Real& a, const Real& b);
Bits pack_unsigned_norms(const Setting& setting, const Real& a, const Real& b);

// `word`, with one of its bytes replaced by x.
Bits pack_byte(const Setting& setting, const Real& x, const Bits& index, const Bits& word);

}  // namespace divscale::recipes
