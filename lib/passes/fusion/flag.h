#pragma once

#include "passes/fusion/division.h"

namespace divscale::passes::fusion {

// Whether a boolean, or an integer taken as one, is this lane's flag of the division's pre-scale wherever the fixup
// uses its quotient.
bool is_scale_flag(const Division& division, NodeIndex flag);

}  // namespace divscale::passes::fusion
