#include "passes/modes.h"

#include <set>

#include "spirv/newer.h"

namespace divscale::passes {

using spirv::EntryPoint;
using spirv::ExecutionMode;
using spirv::Id;
using spirv::Instruction;
using spirv::Op;
using spirv::Section;

namespace {

bool declares(ExecutionMode declaration, spv::ExecutionMode mode) {
  return declaration.opcode() == Op::OpExecutionMode && declaration.is(mode) && is_float_width(declaration.argument(0));
}

EntryPointKey key_of(EntryPoint entry) { return {entry.model(), entry.name().string()}; }

std::map<Id, PerWidth<ModeSet>> modes_by_entry_function(const spirv::Module& module) {
  std::map<Id, PerWidth<ModeSet>> modes;
  for (const ExecutionMode mode : module.section(Section::ExecutionModes).only<ExecutionMode>()) {
    if (declared_by(mode) != Denorm::Undeclared) modes[mode.function()][mode.argument(0)].denorms = declared_by(mode);
    if (declares(mode, spv::ExecutionMode::RoundingModeRTZ)) {
      modes[mode.function()][mode.argument(0)].roundings = ops::Rounding::TowardZero;
    }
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
  return last ? last.next() : last;
}

}  // namespace

Denorm declared_by(ExecutionMode mode) {
  if (declares(mode, spv::ExecutionMode::DenormPreserve)) return Denorm::Preserve;
  return declares(mode, spv::ExecutionMode::DenormFlushToZero) ? Denorm::Flush : Denorm::Undeclared;
}

std::map<EntryPointKey, PerWidth<Denorm>> declared_modes(const spirv::Module& module) {
  auto by_function = modes_by_entry_function(module);
  std::map<EntryPointKey, PerWidth<Denorm>> modes;
  for (const EntryPoint entry : module.section(Section::EntryPoints).only<EntryPoint>()) {
    for (const unsigned width : float_widths) {
      const Denorm denorm = by_function[entry.function()][width].denorms.first();
      if (denorm != Denorm::Undeclared) modes[key_of(entry)][width] = denorm;
    }
  }
  return modes;
}

Modes::Modes(spirv::Editor& editor, const Options& options)
    : editor_(editor), options_(options), by_function_(editor.module().functions().size()) {
  const spirv::Module& module = editor.module();
  auto declared = modes_by_entry_function(module);
  for (const EntryPoint declaration : module.section(Section::EntryPoints).only<EntryPoint>()) {
    Entry entry{module.function(declaration.function()), declared[declaration.function()]};
    const auto remembered = options.remembered_modes.find(key_of(declaration));
    for (const unsigned width : float_widths) {
      auto& [denorms, roundings, switches] = entry.modes[width];
      if (denorms == Denorm::Undeclared && remembered != options.remembered_modes.end())
        denorms = remembered->second[width];
      rounds_toward_zero_[width] |= roundings == ops::Rounding::TowardZero;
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
      std::optional<ModeSet>& known = by_function_[module.index_of(function)][width];
      const ModeSet own = entry.modes[width];
      const ModeSet joined = known ? ModeSet{known->denorms | own.denorms, known->roundings | own.roundings} : own;
      gained |= std::exchange(known, joined) != joined;
    }
    if (!gained) continue;
    for (const spirv::Call call : function.calls) pending.push_back(module.function(call.callee()));
  }
}

ModeSet Modes::of(const spirv::Function& function, unsigned width) const {
  return by_function_[editor_.module().index_of(function)][width].value_or(ModeSet()).with(
      options_.imposed_denorm(width));
}

template <typename ValueFor>
Id Modes::variable(const std::string& name, ValueFor value_for) {
  Id& variable = variables_[name];
  if (variable != 0) return variable;
  // An earlier step's variable has the modes that the module had then.
  for (const spirv::Name named : editor_.module().section(Section::Names).only<spirv::Name>()) {
    if (editor_.module().get<spirv::Variable>(named.target()) && named.name().string() == name)
      return variable = named.target();
  }

  variable = editor_.private_variable(name, editor_.uint_type(), editor_.uint_constant(ModeSet().denorms.bits()));
  std::set<Id> stored;
  for (const Entry& entry : entries_) {
    const Instruction start = first_after_variables(*entry.function);
    if (!start || !stored.insert(entry.function->id).second) continue;
    spirv::Words store;
    spirv::append(store, Op::OpStore, {variable, editor_.uint_constant(value_for(entry))});
    editor_.insert_before(start, store);
  }
  return variable;
}

Id Modes::denorm_variable(unsigned width) {
  return variable("divscale.mode_f" + std::to_string(width),
                  [&](const Entry& entry) { return entry.modes[width].denorms.bits(); });
}

Id Modes::rounding_variable(unsigned width) {
  return variable("divscale.rounding_f" + std::to_string(width),
                  [&](const Entry& entry) { return entry.modes[width].roundings.bits(); });
}

}  // namespace divscale::passes
