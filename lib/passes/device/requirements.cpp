#include "passes/device/requirements.h"

#include <set>
#include <utility>

namespace divscale::passes {
namespace {

using spirv::Op;
using spirv::Section;

// The plain mark is a prefix of the "_denorm" mark, so a search for it finds both.
std::string measured_mark(unsigned width, bool under_denorm_mode) {
  return std::string(ops::helper_prefix) + "measured_f" + std::to_string(width) + (under_denorm_mode ? "_denorm" : "");
}

}  // namespace

void Requirements::declare(profile::Controls controls, unsigned width) {
  for (const profile::ControlRow& row : profile::control_rows) {
    if ((controls & ~declared_[width] & row.control) != 0) declare(row, width);
  }
  declared_[width] |= controls;
}

void Requirements::declare(const profile::ControlRow& row, unsigned width) {
  const spirv::Module& module = context_.module();
  spirv::Editor& editor = context_.editor();
  std::vector<std::string>& listed = context_.report().requirements;
  const std::string name = row.name + (' ' + std::to_string(width));
  std::set<spirv::Id> functions;
  for (const selection::Entry& entry : entries_) {
    if ((entry.controls[width] & row.control) != 0) continue;
    if (std::find(listed.begin(), listed.end(), name) == listed.end()) listed.push_back(name);
    // FPFastMathDefault forbids this mode. There a mask on each instruction says the same, and needs the same feature.
    if (row.control != profile::keeps_specials || !entry.has_fast_math_default) functions.insert(entry.function);
  }
  if (functions.empty()) return;
  add_capability(row.capability);
  for (const spirv::Id function : functions)
    spirv::append(editor.section(Section::ExecutionModes), Op::OpExecutionMode,
                  {function, spirv::word(row.mode), width});

  bool is_there = std::exchange(has_extension_, true) || module.version() >= 0x10400;
  for (const spirv::Extension extension : module.section(Section::Extensions).only<spirv::Extension>())
    is_there |= extension.name().string() == profile::controls_extension;
  if (is_there) return;
  spirv::append(editor.section(Section::Extensions), Op::OpExtension, {},
                spirv::encode_string(profile::controls_extension));
}

void Requirements::declare_doubles() {
  add_capability(spv::Capability::Float64);
  context_.report().requirements.emplace_back("Float64");
}

void Requirements::add_capability(spv::Capability capability) {
  if (context_.module().has_capability(capability) ||
      std::count(capabilities_.begin(), capabilities_.end(), capability) != 0)
    return;
  capabilities_.push_back(capability);
  spirv::append(context_.editor().section(Section::Capabilities), Op::OpCapability, {spirv::word(capability)});
}

void Requirements::mark_measured(unsigned width) {
  if (std::exchange(is_marked_[width], true)) return;
  const bool has_denorm_mode = std::any_of(entries_.begin(), entries_.end(), [&](const selection::Entry& entry) {
    return (entry.controls[width] & profile::denorm_controls) != 0;
  });
  if (has_measured_code(context_.module(), width, has_denorm_mode)) return;
  spirv::append(context_.editor().section(Section::Sources), Op::OpSourceExtension, {},
                spirv::encode_string(measured_mark(width, has_denorm_mode)));
}

bool has_measured_code(const spirv::Module& module, unsigned width, bool under_denorm_mode) {
  bool found = false;
  for (const spirv::Instruction instruction : module.section(Section::Sources)) {
    found |= instruction.opcode() == Op::OpSourceExtension &&
             spirv::Text{instruction.operands()}.starts_with(measured_mark(width, under_denorm_mode));
  }
  return found;
}

}  // namespace divscale::passes
