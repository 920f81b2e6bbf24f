#pragma once

#include <optional>
#include <vector>

#include "judge/oracle/oracle.h"

namespace divscale::judge {

// A row of vectors.tsv.
struct HardwareVector {
  std::string operation;
  Format format = f32;
  Mode mode = Mode::preserve;
  Operands operands{};
  Encoding value = 0;
  std::optional<Encoding> flag;
};

std::vector<HardwareVector> hardware_vectors();

}  // namespace divscale::judge
