// The output modifiers, omod and clamp. Neither flushes its operand first.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

constexpr bool turns_omod_off(FloatMode mode) { return mode.switches.ieee || !flushes_results(mode.denorm); }

// x times 1, 2, 4 or 1/2.
Bits output_multiplier(const Setting& setting, const Real& x, const Bits& field);

// x limited to [0, 1].
Bits saturate(const Setting& setting, const Real& x);

}  // namespace divscale::recipes
