#include "spirv/locations.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

namespace divscale::spirv {

Locations::Locations(const Module& module) : module_(module) {
  for (const Instruction instruction : module.section(Section::Functions)) {
    const Op opcode = instruction.opcode();
    const bool is_debug_info = opcode == Op::OpExtInst &&
                               module.definition(instruction[3]).string_starts_with(2, "NonSemantic.Shader.DebugInfo.");
    const uint32_t offset = module.offset(instruction);
    if (opcode == Op::OpLine) {
      marks_.push_back({offset, instruction[1], instruction[2]});
    } else if (is_debug_info && instruction[4] == NonSemanticShaderDebugInfo100DebugLine) {
      const Instruction source = module.definition(instruction[5]);
      marks_.push_back({offset, source[5], static_cast<uint32_t>(module.constant_bits(instruction[6]).value_or(0))});
    } else if (opcode == Op::OpNoLine || opcode == Op::OpFunctionEnd ||
               (is_debug_info && instruction[4] == NonSemanticShaderDebugInfo100DebugNoLine)) {
      marks_.push_back({offset, 0, 0});
    }
  }
}

Location Locations::of(Instruction instruction) const {
  const uint32_t offset = module_.offset(instruction);
  const auto next = std::partition_point(marks_.begin(), marks_.end(), [&](Mark mark) { return mark.offset < offset; });
  if (next == marks_.begin()) return {};
  const Mark& mark = *std::prev(next);
  const Instruction file = module_.definition(mark.file);
  return {file.opcode() == Op::OpString ? file.string(2) : "", mark.line};
}

}  // namespace divscale::spirv
