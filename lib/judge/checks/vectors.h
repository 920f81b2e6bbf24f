#pragma once

#include "judge/checks/marker_checks.h"

namespace divscale::judge {

// A row of vectors.tsv.
struct HardwareVector {
  const Marker* marker;
  Register mode;
  Operands operands{};
  Encoding result = 0;
};

std::vector<HardwareVector> hardware_vectors();

}  // namespace divscale::judge
