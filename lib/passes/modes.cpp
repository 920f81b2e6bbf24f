#include "passes/modes.h"

#include <set>

#include "spirv/newer.h"

namespace divscale::passes {

using spirv::Id;
using spirv::Instruction;
using spirv::Op;
using spirv::Section;

namespace {

// From this version on, an entry point lists every global variable that it uses.
constexpr spirv::Word spirv_1_4 = 0x10400;

bool declares(Instruction instruction, spv::ExecutionMode mode) {
  return instruction.opcode() == Op::OpExecutionMode && instruction[2] == spirv::word(mode) &&
         is_float_width(instruction[3]);
}

EntryPointKey key_of(Instruction entry_point) { return {entry_point[1], entry_point.string(3)}; }

std::map<Id, PerWidth<ModeSet>> modes_by_entry_function(const spirv::Module& module) {
  std::map<Id, PerWidth<ModeSet>> modes;
  for (const Instruction instruction : module.section(Section::ExecutionModes)) {
    if (const ModeSet mode = declared_by(instruction); mode.bits != 0) modes[instruction[1]][instruction[3]] = mode;
  }
  return modes;
}

// Variables must open a function's first block.
Instruction first_after_variables(const spirv::Function& function) {
  Instruction last;
  for (const Instruction instruction : function.instructions) {
    const Op opcode = instruction.opcode();
    if (opcode == Op::OpLabel && last) break;
    if (opcode == Op::OpLabel || opcode == Op::OpVariable || opcode == spirv::op_untyped_variable) last = instruction;
  }
  return last ? Instruction(last.data() + last.size()) : last;
}

}  // namespace

ModeSet declared_by(Instruction execution_mode) {
  if (declares(execution_mode, spv::ExecutionMode::DenormPreserve)) return {ModeSet::preserve};
  if (declares(execution_mode, spv::ExecutionMode::DenormFlushToZero)) return {ModeSet::flush};
  return {};
}

std::map<EntryPointKey, PerWidth<ModeSet>> declared_modes(const spirv::Module& module) {
  const auto by_function = modes_by_entry_function(module);
  std::map<EntryPointKey, PerWidth<ModeSet>> modes;
  for (const Instruction entry : module.section(Section::EntryPoints)) {
    const auto found = by_function.find(entry[2]);
    if (entry.opcode() == Op::OpEntryPoint && found != by_function.end()) modes[key_of(entry)] = found->second;
  }
  return modes;
}

Modes::Modes(spirv::Editor& editor, const Options& options)
    : editor_(editor), options_(options), by_function_(editor.module().functions().size()) {
  const spirv::Module& module = editor.module();
  for (const Instruction instruction : module.section(Section::ExecutionModes)) {
    if (declares(instruction, spv::ExecutionMode::RoundingModeRTZ)) rounds_toward_zero_[instruction[3]] = true;
  }
  auto declared = modes_by_entry_function(module);
  for (const Instruction declaration : module.section(Section::EntryPoints)) {
    if (declaration.opcode() != Op::OpEntryPoint) continue;
    Entry entry{declaration, module.function(declaration[2]), declared[declaration[2]]};
    const auto remembered = options.remembered_modes.find(key_of(declaration));
    for (const unsigned width : float_widths) {
      ModeSet& mode = entry.modes[width];
      if (mode.bits == 0 && remembered != options.remembered_modes.end()) mode = remembered->second[width];
      if (mode.bits == 0) mode = {ModeSet::undeclared};
    }
    spread(entry);
    entries_.push_back(entry);
  }
}

// A function is visited again only when it gains a mode, so all entry points together take linear time.
void Modes::spread(const Entry& entry) {
  const spirv::Module& module = editor_.module();
  std::vector<const spirv::Function*> pending = {entry.function};
  while (!pending.empty()) {
    const spirv::Function& function = *pending.back();
    pending.pop_back();
    bool gained = false;
    for (const unsigned width : float_widths) {
      ModeSet& modes = by_function_[module.index_of(function)][width];
      gained |= !modes.has(entry.modes[width].bits);
      modes.bits |= entry.modes[width].bits;
    }
    if (!gained) continue;
    for (const Instruction call : function.calls) pending.push_back(module.function(call[3]));
  }
}

ModeSet Modes::of(const spirv::Function& function, unsigned width) const {
  if (options_.denorm[width].bits != 0) return options_.denorm[width];
  const ModeSet modes = by_function_[editor_.module().index_of(function)][width];
  return modes.bits != 0 ? modes : ModeSet{ModeSet::undeclared};
}

Id Modes::variable(unsigned width) {
  if (variables_[width] != 0) return variables_[width];
  if (reused_[width] != 0) return reused_[width];
  // An earlier step's variable has the modes that the module had then.
  const std::string name = "divscale.mode_f" + std::to_string(width);
  for (const Instruction named : editor_.module().section(Section::Names)) {
    const bool is_variable = editor_.module().definition(named[1]).opcode() == Op::OpVariable;
    if (is_variable && named.opcode() == Op::OpName && named.string(2) == name) return reused_[width] = named[1];
  }
  const spirv::Word storage = spirv::word(spv::StorageClass::Private);
  const Id pointer_type = editor_.declare_type(Op::OpTypePointer, {storage, editor_.uint_type()});
  const Id initial = editor_.uint_constant(ModeSet::undeclared);
  const Id variable = variables_[width] = editor_.new_id();
  spirv::append(editor_.section(Section::Globals), Op::OpVariable, {pointer_type, variable, storage, initial});
  editor_.set_name(variable, name);

  std::set<Id> stored;
  for (const Entry& entry : entries_) {
    const Instruction start =
        stored.insert(entry.function->id).second ? first_after_variables(*entry.function) : Instruction();
    if (start) {
      spirv::Words store;
      spirv::append(store, Op::OpStore, {variable, editor_.uint_constant(entry.modes[width].bits)});
      editor_.insert_before(start, store);
    }
    if (editor_.module().version() < spirv_1_4) continue;
    spirv::Words operands(entry.declaration.from(1).begin(), entry.declaration.from(1).end());
    for (const unsigned other : float_widths) {
      if (variables_[other] != 0 && operands.size() + 1 < spirv::longest_instruction)
        operands.push_back(variables_[other]);
    }
    spirv::Words declaration;
    spirv::append(declaration, Op::OpEntryPoint, {}, operands);
    editor_.replace(entry.declaration, declaration);
  }
  return variable;
}

}  // namespace divscale::passes
