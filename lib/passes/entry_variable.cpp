#include "passes/entry_variable.h"

#include <set>

#include "spirv/newer.h"

namespace divscale::passes {
namespace {

using spirv::Instruction;
using spirv::Op;

// Variables must open a function's first block.
Instruction first_after_variables(const spirv::Function& function) {
  Instruction last;
  for (const Instruction instruction : function.instructions) {
    const Op opcode = instruction.opcode();
    if (opcode == Op::OpLabel && last) break;
    if (opcode == Op::OpLabel || opcode == Op::OpVariable || opcode == spirv::op_untyped_variable) last = instruction;
  }
  return last ? last.next() : last;
}

}  // namespace

spirv::Id entry_variable(spirv::Editor& editor, const std::string& name, spirv::Word initial,
                         const std::function<spirv::Id(spirv::EntryPoint, emit::FunctionWriter&)>& write_value) {
  const spirv::Module& module = editor.module();
  for (const spirv::Name named : module.section(spirv::Section::Names).only<spirv::Name>()) {
    if (module.get<spirv::Variable>(named.target()) && named.name().starts_with(name)) return named.target();
  }
  const spirv::Id type = editor.uint_type();
  const spirv::Id variable = editor.private_variable(name, type, editor.uint_constant(initial));
  std::set<spirv::Id> stored;
  for (const spirv::EntryPoint entry : module.section(spirv::Section::EntryPoints).only<spirv::EntryPoint>()) {
    const Instruction start = first_after_variables(*module.function(entry.function()));
    if (!start || !stored.insert(entry.function()).second) continue;
    emit::FunctionWriter out(editor);
    out.statement(Op::OpStore, {variable, write_value(entry, out)});
    out.insert_before(start);
  }
  return variable;
}

}  // namespace divscale::passes
