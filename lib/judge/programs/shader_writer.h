// A batch of programs as one shader, in which a lane's last operand picks the program. Markers are imports.
#pragma once

#include "judge/programs/marker_program.h"

namespace divscale::judge::programs {

struct Shaders {
  Words main;
  Words vertex;  // that a fragment shader needs before it
};

Shaders write_shaders(const Batch& batch, bool is_fragment);

}  // namespace divscale::judge::programs
