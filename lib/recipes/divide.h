#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// n / d, correctly rounded. It is cheaper where d is a constant that gains_from_divisor accepts.
Bits divide(const Setting& setting, const Bits& n, const Bits& d);
bool gains_from_divisor(const Setting& setting, uint64_t d);

Bits reciprocal(const Setting& setting, const Real& x);

// n / d for any operands, without a fast path or a branch.
Bits divide_general(const Setting& setting, const Real& n, const Real& d);

// Special cases shared with div_fixup: whether an operand is zero, infinite or a NaN, and the result if so.
Bool is_special_division(const Setting& setting, const Bits& n, const Bits& d);
Bits special_quotient(const Setting& setting, const Real& n, const Real& d);

}  // namespace divscale::recipes
