// Sums and products, each by the cheapest way that the setting allows.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// Each rounds once.
Bits add(const Setting& setting, const Real& a, const Real& b);
Bits subtract(const Setting& setting, const Real& a, const Real& b);
Bits multiply(const Setting& setting, const Real& a, const Real& b);
Bits multiply_add(const Setting& setting, const Real& a, const Real& b, const Real& c);

// (a * b + c) * 2^k where `scales` holds, else unscaled.
Bits multiply_add_scaled(const Setting& setting, const Real& a, const Real& b, const Real& c, const Bool& scales,
                         const Int& k);

// Rounds twice.
Bits multiply_then_add(const Setting& setting, const Real& a, const Real& b, const Real& c);

// Direct3D 9's: zero times anything is +0.
Bits multiply_legacy(const Setting& setting, const Real& a, const Real& b);
Bits multiply_add_legacy(const Setting& setting, const Real& a, const Real& b, const Real& c);
Bits multiply_then_add_legacy(const Setting& setting, const Real& a, const Real& b, const Real& c);

}  // namespace divscale::recipes
