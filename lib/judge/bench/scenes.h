// The float arithmetic of shaders like a game's, for timing.
#pragma once

#include "judge/program.h"

namespace divscale::judge {

struct Scene {
  std::string name;
  Words native;
  Words with_markers;
};

const std::vector<Scene>& all_scenes();

}  // namespace divscale::judge
