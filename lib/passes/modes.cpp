#include "passes/modes.h"

#include "passes/entry_variable.h"

namespace divscale::passes {

using spirv::EntryPoint;
using spirv::ExecutionMode;
using spirv::Id;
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
    : editor_(editor), by_function_(editor.module().functions().size()) {
  const spirv::Module& module = editor.module();
  for (const unsigned width : float_widths) imposed_[width] = options.imposed_denorm(width);
  auto declared = modes_by_entry_function(module);
  for (const EntryPoint declaration : module.section(Section::EntryPoints).only<EntryPoint>()) {
    Entry entry{module.function(declaration.function()), declared[declaration.function()]};
    const auto remembered = options.remembered_modes.find(key_of(declaration));
    for (const unsigned width : float_widths) {
      auto& [denorms, roundings, switches, wider_denorms] = entry.modes[width];
      if (denorms == Denorm::Undeclared && remembered != options.remembered_modes.end())
        denorms = remembered->second[width];
      rounds_toward_zero_[width] |= roundings == ops::Rounding::TowardZero;
    }
    spread(entry);
    by_entry_.try_emplace(declaration.function(), entry.modes);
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
  return by_function_[editor_.module().index_of(function)][width].value_or(ModeSet()).with(imposed_[width]);
}

Id Modes::denorm_variable(unsigned width) {
  return entry_variable(editor_, "divscale.mode_f" + std::to_string(width), ModeSet().denorms.bits(),
                        [&](EntryPoint entry, emit::FunctionWriter& /*out*/) {
                          return editor_.uint_constant(by_entry_[entry.function()][width].denorms.bits());
                        });
}

Id Modes::rounding_variable(unsigned width) {
  return entry_variable(editor_, "divscale.rounding_f" + std::to_string(width), ModeSet().roundings.bits(),
                        [&](EntryPoint entry, emit::FunctionWriter& /*out*/) {
                          return editor_.uint_constant(by_entry_[entry.function()][width].roundings.bits());
                        });
}

}  // namespace divscale::passes
