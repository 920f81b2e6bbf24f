#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// n / d, correctly rounded. It is cheaper where d is a constant that gains_from_divisor accepts.
Bits divide(const Setting& setting, const Bits& n, const Bits& d);
bool gains_from_divisor(const Setting& setting, uint64_t d);

Bits reciprocal(const Setting& setting, const Bits& x);

// n / d for any operands, taken as they are, in one shared routine without a fast path.
Bits divide_general(const Setting& setting, const Bits& n, const Bits& d);

// The rows that a division shares with its fixup: NaNs, infinities and zeros.
Bits with_division_specials(const Format& format, const Bits& n, const Bits& d, const Bits& otherwise);

}  // namespace divscale::recipes
