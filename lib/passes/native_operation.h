#pragma once

#include "passes/context.h"
#include "spirv/types.h"

namespace divscale::passes {

// A float instruction of the shader's own that has a recipe, with operands of the right number and types.
struct NativeOperation {
  recipes::Operation operation;
  unsigned width;  // of the first operand
  std::vector<Argument> arguments;
};

std::optional<NativeOperation> native_operation(const spirv::Module& module, spirv::Instruction instruction,
                                                const Options& options);

// A scalar constant's bits, also where it is written as a bitcast.
std::optional<uint64_t> constant_divisor(const spirv::Module& module, spirv::Id id, unsigned width);

}  // namespace divscale::passes
