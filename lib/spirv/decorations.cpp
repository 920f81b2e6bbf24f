#include "spirv/decorations.h"

namespace divscale::spirv {

std::unordered_map<Id, Instruction> decorated_with(const Module& module, spv::Decoration decoration) {
  std::unordered_map<Id, Instruction> found;
  const InstructionRange annotations = module.section(Section::Annotations);
  for (const Instruction instruction : annotations) {
    if (instruction.opcode() == Op::OpDecorate && instruction.size() > 2 && instruction[2] == word(decoration)) {
      found.emplace(instruction[1], instruction);
    }
  }
  if (found.empty()) return found;
  for (const Instruction instruction : annotations) {
    if (instruction.opcode() != Op::OpGroupDecorate || !found.contains(instruction[1])) continue;
    const Instruction decorate = found[instruction[1]];
    for (const Id target : instruction.from(2)) found.emplace(target, decorate);
  }
  std::erase_if(found,
                [&](const auto& entry) { return module.definition(entry.first).opcode() == Op::OpDecorationGroup; });
  return found;
}

}  // namespace divscale::spirv
