#pragma once

#include "recipes/format.h"

namespace divscale::recipes {

// n / d, correctly rounded.
Bits divide(const Setting& setting, const Bits& n, const Bits& d);

// The same, cheaper. For the divisors that has_constant_recipe accepts.
Bits divide_by_constant(const Setting& setting, const Bits& n, uint64_t d);
bool has_constant_recipe(const Format& format, bool trust_fma, uint64_t d);

// n / d for any operands, taken as they are, in one shared routine without a fast path.
Bits divide_general(const Setting& setting, const Bits& n, const Bits& d);

// The rows that a division shares with its fixup: NaNs, infinities and zeros.
Bits with_division_specials(const Format& format, const Bits& n, const Bits& d, const Bits& otherwise);

}  // namespace divscale::recipes
