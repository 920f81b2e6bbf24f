#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// v_trig_preop_f64: the 53 bits of 2 / pi that a guest multiplies x by, in one step of reducing it to an angle.
Bits segment_of_two_over_pi(const Setting& setting, const Real& x, const Bits& segment);

}  // namespace divscale::recipes
