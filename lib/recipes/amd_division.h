#pragma once

#include "recipes/setting.h"

// AMD's three division instructions. The tables here are those of docs/division.md, row for row.
namespace divscale::recipes {

Bits div_scale(const Setting& setting, const Bits& s, const Bits& d, const Bits& n);
Bool div_scale_flag(const Setting& setting, const Bits& s, const Bits& d, const Bits& n);
Bits div_fmas(const Setting& setting, const Bits& a, const Bits& b, const Bits& c, const Bool& flag);
Bits div_fixup(const Setting& setting, const Bits& q, const Bits& d, const Bits& n);

}  // namespace divscale::recipes
