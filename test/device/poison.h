#pragma once

#include <map>
#include <spirv/unified1/spirv.hpp11>

#include "judge/program.h"

namespace divscale::judge {

struct Instruction {
  spv::Op opcode;
  uint32_t type;
  uint32_t result;
  Words ids;  // the operands that are ids
  Words words;
};

// What following poison needs of the module: two ids of its own, and worst.comp's four functions.
struct PoisonTools {
  uint32_t bool_type;
  uint32_t false_constant;
  uint32_t start;
  uint32_t take_poison;
  uint32_t branch;
  uint32_t store;
};

// Returns the body of a function in SSA form, without loops, whose only calls are of the models. Beside each scalar it
// computes whether that is poison, by LLVM's rules: all that is computed from poison is, but for the side that a select
// or a phi leaves.
std::vector<Instruction> follow_poison(std::span<const Instruction> body,
                                       const std::map<uint32_t, Instruction>& definitions, const PoisonTools& tools,
                                       uint32_t& next_id);

}  // namespace divscale::judge
