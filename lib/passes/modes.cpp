#include "passes/modes.h"

#include <set>

#include "spirv/newer.h"

namespace divscale::passes {

using spirv::Id;
using spirv::Instruction;
using spirv::Op;
using spirv::Section;

namespace {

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
  std::set<std::pair<Id, unsigned>> truncating;  // functions and widths
  for (const Instruction instruction : module.section(Section::ExecutionModes)) {
    if (!declares(instruction, spv::ExecutionMode::RoundingModeRTZ)) continue;
    rounds_toward_zero_[instruction[3]] = true;
    truncating.emplace(instruction[1], instruction[3]);
  }
  auto declared = modes_by_entry_function(module);
  for (const Instruction declaration : module.section(Section::EntryPoints)) {
    if (declaration.opcode() != Op::OpEntryPoint) continue;
    Entry entry{{declared[declaration[2]], {}}, module.function(declaration[2])};
    const auto remembered = options.remembered_modes.find(key_of(declaration));
    for (const unsigned width : float_widths) {
      ModeSet& mode = entry.modes[width];
      if (mode.bits == 0 && remembered != options.remembered_modes.end()) mode = remembered->second[width];
      if (mode.bits == 0) mode = {ModeSet::undeclared};
      entry.roundings[width] = {truncating.contains({declaration[2], width}) ? RoundingSet::toward_zero
                                                                             : RoundingSet::nearest_even};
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
      auto& [modes, roundings] = by_function_[module.index_of(function)];
      gained |= !modes[width].has(entry.modes[width].bits) || !roundings[width].has(entry.roundings[width].bits);
      modes[width].bits |= entry.modes[width].bits;
      roundings[width].bits |= entry.roundings[width].bits;
    }
    if (!gained) continue;
    for (const spirv::Call call : function.calls) pending.push_back(module.function(call[3]));
  }
}

ModeSet Modes::of(const spirv::Function& function, unsigned width) const {
  if (options_.denorm[width].bits != 0) return options_.denorm[width];
  const ModeSet modes = by_function_[editor_.module().index_of(function)].modes[width];
  return modes.bits != 0 ? modes : ModeSet{ModeSet::undeclared};
}

RoundingSet Modes::roundings_of(const spirv::Function& function, unsigned width) const {
  return by_function_[editor_.module().index_of(function)].roundings[width];
}

template <typename ValueFor>
Id Modes::variable(const std::string& name, ValueFor value_for) {
  Id& variable = variables_[name];
  if (variable != 0) return variable;
  // An earlier step's variable has the modes that the module had then.
  for (const Instruction named : editor_.module().section(Section::Names)) {
    const bool is_variable = editor_.module().definition(named[1]).opcode() == Op::OpVariable;
    if (is_variable && named.opcode() == Op::OpName && named.string(2) == name) return variable = named[1];
  }
  variable = editor_.private_variable(name, editor_.uint_type(), editor_.uint_constant(ModeSet::undeclared));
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
                  [&](const Entry& entry) { return entry.modes[width].bits; });
}

Id Modes::rounding_variable(unsigned width) {
  return variable("divscale.rounding_f" + std::to_string(width),
                  [&](const Entry& entry) { return entry.roundings[width].bits; });
}

}  // namespace divscale::passes
