// What --fast lets a marker return: the table of docs/levels.md, row by row.
#pragma once

#include "judge/checks/marker_checks.h"

namespace divscale::judge {

bool fast_allows(const Marker& marker, Register mode, const Operands& x, Encoding value);

}  // namespace divscale::judge
