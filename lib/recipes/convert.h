// Conversions between widths, in integers and correctly rounded. A setting's format is the narrower one, and its detail
// the other's width.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

Bits widen(const Setting& setting, const Real& x);
Bits narrow(const Setting& setting, const Real& x);

// To an f32, for a recipe of halves that has no detail.
Bits widen_half(const Setting& setting, const Real& x);

// Of an infinity or a NaN.
Bits widen_special(const Setting& setting, const Real& x);
Bits narrow_special(const Setting& setting, const Real& x);

// Two halves in a word, both rounded toward zero.
Bits pack_halves(const Setting& setting, const Real& a, const Real& b);

// x must be finite, and not zero unless it is narrowed to nearest. A subnormal is a normal number in any wider format.
Bits widen_finite(const Format& from, const Format& to, const Bits& x);
Bits narrow_finite(const Format& from, const Setting& setting, const Bits& x);

}  // namespace divscale::recipes
