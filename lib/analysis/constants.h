#pragma once

#include "spirv/module.h"

namespace divscale::analysis {

// The bits of a constant that carries one value of a width, also where it is written as a bitcast.
std::optional<uint64_t> constant_operand(const spirv::Module& module, spirv::Id id, unsigned width);

}  // namespace divscale::analysis
