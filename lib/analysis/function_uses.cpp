#include "analysis/function_uses.h"

#include "spirv/decorations.h"
#include "spirv/newer.h"

namespace divscale::analysis {
namespace {

std::span<const Id> opaque_operands(Instruction instruction, spirv::Section section) {
  const Op opcode = instruction.opcode();
  if (const auto extended = instruction.as<spirv::ExtInst>()) return extended.arguments();
  const bool is_unknown_global =
      section == spirv::Section::Globals && instruction.result_index() == 0 && opcode != Op::OpLine;
  return is_unknown_global || opcode >= spirv::first_extension_opcode ? instruction.operands() : std::span<const Id>();
}

}  // namespace

std::vector<size_t> count_function_uses(const Module& module) {
  std::vector<size_t> uses(module.functions().size());
  const auto count = [&](Id id) {
    if (const spirv::Function* function = module.function(id)) ++uses[module.index_of(*function)];
  };
  for (const spirv::Function& function : module.functions()) {
    for (const spirv::Call call : function.calls) count(call.callee());
  }
  for (const spirv::EntryPoint entry : module.section(spirv::Section::EntryPoints).only<spirv::EntryPoint>())
    count(entry.function());
  for (const auto& [id, linkage] : decorated_with(module, spv::Decoration::LinkageAttributes)) {
    if (!linkage.is_import()) count(id);
  }
  Id inside = 0;
  for (const spirv::Section section : {spirv::Section::Globals, spirv::Section::Functions}) {
    for (const Instruction instruction : module.section(section)) {
      if (instruction.opcode() == Op::OpFunction) inside = instruction.result();
      if (instruction.opcode() == Op::OpFunctionEnd) inside = 0;
      for (const Id id : opaque_operands(instruction, section)) count(id != inside ? id : 0);
    }
  }
  return uses;
}

}  // namespace divscale::analysis
