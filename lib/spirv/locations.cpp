#include "spirv/locations.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

namespace divscale::spirv {

Locations::Locations(const Module& module) : module_(module) {
  // A location names its file by a string, so a module without one is spared the walk.
  const auto strings = module.section(Section::Sources).only<String>();
  if (strings.begin() == strings.end()) return;
  for (const Instruction instruction : module.section(Section::Functions)) {
    const Op opcode = instruction.opcode();
    const auto extended = instruction.as<ExtInst>();
    const bool is_debug_info = module.get<Import>(extended.set()).name().starts_with("NonSemantic.Shader.DebugInfo.");
    const uint32_t offset = module.offset(instruction);
    if (const auto line = instruction.as<Line>()) {
      marks_.push_back({offset, line.file(), line.line()});
    } else if (is_debug_info && extended.number() == NonSemanticShaderDebugInfo100DebugLine) {
      const Id file = module.get<ExtInst>(extended.argument(0)).argument(0);
      marks_.push_back({offset, file, word(module.constant_bits(extended.argument(1)).value_or(0))});
    } else if (opcode == Op::OpNoLine || opcode == Op::OpFunctionEnd ||
               (is_debug_info && extended.number() == NonSemanticShaderDebugInfo100DebugNoLine)) {
      marks_.push_back({offset, 0, 0});
    }
  }
}

Location Locations::of(Instruction instruction) const {
  const uint32_t offset = module_.offset(instruction);
  const auto next = std::partition_point(marks_.begin(), marks_.end(), [&](Mark mark) { return mark.offset < offset; });
  if (next == marks_.begin()) return {};
  const Mark& mark = *std::prev(next);
  return {module_.get<String>(mark.file).value().string(), mark.line};
}

}  // namespace divscale::spirv
