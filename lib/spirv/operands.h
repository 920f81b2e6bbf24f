#pragma once

#include "spirv/views.h"

namespace divscale::spirv {

// The values and pointers that an instruction reads. Of an uncommon or unknown opcode, these are all the words that
// might be one.
inline std::span<const Id> id_operands(Instruction instruction) {
  const std::span<const Id> all = instruction.operands();
  const auto first = [&](size_t count) { return all.first(std::min(count, all.size())); };
  const auto after = [&](size_t count) { return all.subspan(std::min(count, all.size())); };
  switch (instruction.opcode()) {
    case Op::OpFunction:
    case Op::OpLine:
    case Op::OpBranch:
    case Op::OpLoopMerge:
    case Op::OpSelectionMerge: return {};
    case Op::OpLoad:
    case Op::OpBranchConditional:
    case Op::OpCompositeExtract:
    case Op::OpSwitch: return first(1);
    case Op::OpStore:
    case Op::OpCompositeInsert:
    case Op::OpVectorShuffle: return first(2);
    case Op::OpVariable:
    case Op::OpFunctionCall:
    case Op::OpSpecConstantOp: return after(1);
    case Op::OpExtInst: return after(2);
    default: return all;
  }
}

// 0 past the end.
inline Id id_operand(Instruction instruction, size_t index) {
  const std::span<const Id> ids = id_operands(instruction);
  return index < ids.size() ? ids[index] : 0;
}

}  // namespace divscale::spirv
