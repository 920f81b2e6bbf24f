#pragma once

#include "passes/context.h"

namespace divscale::passes {

// Replaces an instruction with a constant of the same id: the result of an exact operation on these operands. Returns
// its bits; none, and no change, where entry points that share the code would get different ones, or where a
// cross-compiler could not take the constant.
std::optional<uint64_t> fold(Context& context, spirv::Instruction instruction, const Variant& variant,
                             std::span<const uint64_t> operands);

}  // namespace divscale::passes
