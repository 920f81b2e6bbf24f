#pragma once

#include "spirv/module.h"

namespace divscale::spirv {

struct Location {
  std::string file;
  uint32_t line = 0;  // 0 without debug information
};

// Source lines, from OpLine or from the DebugLine of NonSemantic.Shader.DebugInfo.100.
class Locations {
 public:
  explicit Locations(const Module& module);

  Location of(Instruction instruction) const;

 private:
  struct Mark {
    uint32_t offset;
    Id file;  // an OpString
    uint32_t line;
  };

  const Module& module_;
  std::vector<Mark> marks_;  // each holds until the next
};

}  // namespace divscale::spirv
