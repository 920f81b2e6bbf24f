#include "passes/float_controls/uses.h"

namespace divscale::passes::float_controls {
namespace {

// 0 for an undefined one.
Id base_of(const Module& module, Id pointer) {
  const Instruction definition = module.definition(pointer);
  return (is_access_chain(definition) ? module.definition(definition[3]) : definition).result();
}

}  // namespace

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

std::vector<uint32_t> find_last_stores(const Module& module) {
  std::vector<uint32_t> offsets(module.id_limit());
  for (const Instruction instruction : module.section(spirv::Section::Functions)) {
    if (instruction.opcode() == Op::OpStore) offsets[base_of(module, instruction[1])] = module.offset(instruction);
  }
  return offsets;
}

uint32_t written_at(const Module& module, const std::vector<uint32_t>& last_stores, Id value) {
  const Instruction definition = module.definition(value);
  if (!definition) return 0;
  const uint32_t stored = definition.opcode() == Op::OpLoad ? last_stores[base_of(module, definition[3])] : 0;
  return stored != 0 ? stored : module.offset(definition);
}

}  // namespace divscale::passes::float_controls
