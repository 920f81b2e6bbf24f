#include "passes/float_controls/uses.h"

namespace divscale::passes::float_controls {

std::span<const Id> id_operands(Instruction instruction) {
  const std::span<const Id> all = instruction.from(instruction.result_index() + 1);
  const auto first = [&](size_t count) { return all.first(std::min(count, all.size())); };
  switch (instruction.opcode()) {
    case Op::OpFunction:
    case Op::OpLine:
    case Op::OpLoopMerge:
    case Op::OpSelectionMerge: return {};
    case Op::OpBranchConditional:
    case Op::OpCompositeExtract:
    case Op::OpSwitch: return first(1);
    case Op::OpCompositeInsert:
    case Op::OpVectorShuffle: return first(2);
    case Op::OpVariable: return instruction.from(4);
    case Op::OpExtInst: return instruction.from(5);
    default: return all;
  }
}

spirv::Words with_operands(Instruction instruction, std::span<const Id> operands) {
  const std::span<const spirv::Word> old = instruction.from(instruction.result_index() + 1);
  spirv::Words words(old.begin(), old.end());
  if (!operands.empty()) {
    std::copy(operands.begin(), operands.end(), words.begin() + (id_operands(instruction).data() - old.data()));
  }
  return words;
}

std::vector<uint32_t> count_uses(const Module& module) {
  std::vector<uint32_t> uses(module.id_limit());
  for (const Instruction instruction : module.section(spirv::Section::Functions)) {
    for (const Id id : id_operands(instruction)) {
      if (id < uses.size()) ++uses[id];
    }
  }
  return uses;
}

}  // namespace divscale::passes::float_controls
