#include "passes/float_controls/declarations.h"

#include "passes/modes.h"

namespace divscale::passes::float_controls {

using spirv::Instruction;
using spirv::Section;

namespace {

ModeSet enabled_by(Instruction capability) {
  if (capability[1] == spirv::word(spv::Capability::DenormPreserve)) return {ModeSet::preserve};
  if (capability[1] == spirv::word(spv::Capability::DenormFlushToZero)) return {ModeSet::flush};
  return {};
}

bool is_of_float_controls(Instruction capability) {
  return capability[1] >= spirv::word(spv::Capability::DenormPreserve) &&
         capability[1] <= spirv::word(spv::Capability::RoundingModeRTZ);
}

// Widths that the device cannot set apart must all have one declared mode, or it cannot be told any of them.
void lower_tied_widths(const spirv::Module& module, divscale_independence independence, PerWidth<bool>& lowered) {
  if (independence == DIVSCALE_INDEPENDENCE_ALL) return;
  const auto declared = declared_modes(module);
  PerWidth<bool> is_tied;
  for (const Instruction type : module.section(Section::Globals)) {
    if (type.opcode() == spirv::Op::OpTypeFloat && is_float_width(type[2])) is_tied[type[2]] = true;
  }
  for (const Instruction mode : module.section(Section::ExecutionModes)) {
    if (declared_by(mode).bits != 0) is_tied[mode[3]] = true;
  }
  is_tied[32] &= independence == DIVSCALE_INDEPENDENCE_NONE;

  bool disagree = false;
  for (const auto& [entry, modes] : declared) {
    std::optional<ModeSet> first;
    for (const unsigned width : float_widths) {
      if (!is_tied[width]) continue;
      disagree |= lowered[width] || (first && *first != modes[width]);
      first = modes[width];
    }
  }
  for (const unsigned width : float_widths) lowered[width] |= disagree && is_tied[width];
}

}  // namespace

// An imposed mode can only be left to the device where the module declares it already: no execution mode is added.
PerWidth<bool> widths_to_lower(Context& context) {
  const Options& options = context.options();
  const auto declared = declared_modes(context.module());
  PerWidth<bool> lowered;
  for (const unsigned width : float_widths) {
    const ModeSet imposed = options.denorm[width];
    lowered[width] = imposed.bits != 0 && declared.empty();
    for (const Instruction entry : context.module().section(Section::EntryPoints)) {
      const auto found = declared.find({entry[1], entry.string(3)});
      const ModeSet own = found != declared.end() ? found->second[width] : ModeSet{};
      const ModeSet wanted = imposed.bits != 0 ? imposed : own;
      lowered[width] |= wanted.bits != 0 && !(wanted == own && options.device_denorm[width].has(own.bits));
    }
  }
  lower_tied_widths(context.module(), options.denorm_independence, lowered);
  return lowered;
}

void remove_declarations(Context& context, const PerWidth<bool>& lowered) {
  const spirv::Module& module = context.module();
  spirv::Editor& editor = context.editor();
  const bool is_forgotten = !context.callees().markers().empty() && context.options().remembered_modes.empty();
  ModeSet kept;
  for (const Instruction instruction : module.section(Section::ExecutionModes)) {
    const ModeSet mode = declared_by(instruction);
    if (mode.bits != 0 && lowered[instruction[3]]) {
      editor.remove(instruction);
      if (mode.has(ModeSet::flush) && is_forgotten) {
        context.report().say(DIVSCALE_SEVERITY_WARNING,
                             "DenormFlushToZero is removed while the module has markers, so a later step will not see "
                             "it; lower the markers first, or remember the modes in its options");
      }
    } else {
      kept.bits |= mode.bits;
    }
  }

  bool removed_capability = false;
  bool needs_extension = false;
  for (const Instruction capability : module.section(Section::Capabilities)) {
    if (const ModeSet mode = enabled_by(capability); mode.bits != 0 && !kept.has(mode.bits)) {
      editor.remove(capability);
      removed_capability = true;
    } else {
      needs_extension |= is_of_float_controls(capability);
    }
  }
  if (!removed_capability || needs_extension) return;
  for (const Instruction extension : module.section(Section::Extensions)) {
    if (extension.string(1) == "SPV_KHR_float_controls") editor.remove(extension);
  }
}

}  // namespace divscale::passes::float_controls
