#pragma once

#include "passes/context.h"

namespace divscale::passes {

// Replaces a call with a constant of the same id. False, and no change, where a cross-compiler could not take it.
bool fold(Context& context, spirv::Instruction call, uint64_t bits);

}  // namespace divscale::passes
