// Where a direction meets a cube map: its face, two coordinates on it, and twice the major coordinate. Code that
// relies on the device compares floats, and the portable code compares bits.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

Bits cube_face(const Setting& setting, const Real& x, const Real& y, const Real& z);
Bits cube_s(const Setting& setting, const Real& x, const Real& y, const Real& z);
Bits cube_t(const Setting& setting, const Real& x, const Real& y, const Real& z);
Bits cube_major(const Setting& setting, const Real& x, const Real& y, const Real& z);

}  // namespace divscale::recipes
