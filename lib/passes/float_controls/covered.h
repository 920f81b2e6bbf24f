#pragma once

#include "passes/native_operation.h"

namespace divscale::passes::float_controls {

// An instruction that has a controlled recipe, with operands of the right number and types.
struct Covered {
  Request request;  // without its modes
  std::vector<Argument> arguments;
};

std::optional<Covered> as_covered(const spirv::Module& module, spirv::Instruction instruction, const Options& options);

}  // namespace divscale::passes::float_controls
