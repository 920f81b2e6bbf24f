#include "passes/float_controls/declarations.h"

#include "passes/device/choices.h"
#include "passes/modes.h"

namespace divscale::passes::float_controls {

namespace {

using spirv::Capability;
using spirv::ExecutionMode;
using spirv::Section;

Denorm enabled_by(Capability capability) {
  if (capability.is(spv::Capability::DenormPreserve)) return Denorm::Preserve;
  return capability.is(spv::Capability::DenormFlushToZero) ? Denorm::Flush : Denorm::Undeclared;
}

bool is_of_float_controls(Capability capability) {
  return capability.operand(0) >= spirv::word(spv::Capability::DenormPreserve) &&
         capability.operand(0) <= spirv::word(spv::Capability::RoundingModeRTZ);
}

// Widths that the device ties together must all declare the same mode. Otherwise all of them are lowered.
void lower_tied_widths(const spirv::Module& module, divscale_independence independence, PerWidth<bool>& lowered) {
  if (independence == DIVSCALE_INDEPENDENCE_ALL) return;
  const auto declared = declared_modes(module);
  PerWidth<bool> is_tied;
  for (const spirv::NumberType type : module.section(Section::Globals).only<spirv::NumberType>()) {
    if (type.opcode() == spirv::Op::OpTypeFloat && is_float_width(type.width())) is_tied[type.width()] = true;
  }
  for (const ExecutionMode mode : module.section(Section::ExecutionModes).only<ExecutionMode>()) {
    if (declared_by(mode) != Denorm::Undeclared) is_tied[mode.argument(0)] = true;
  }
  is_tied[32] &= independence == DIVSCALE_INDEPENDENCE_NONE;

  bool disagree = false;
  for (const auto& [entry, modes] : declared) {
    std::optional<Denorm> first;
    for (const unsigned width : float_widths) {
      if (!is_tied[width]) continue;
      disagree |= lowered[width] || (first && *first != modes[width]);
      first = modes[width];
    }
  }
  for (const unsigned width : float_widths) lowered[width] |= disagree && is_tied[width];
}

void remove_unused_capabilities(const spirv::Module& module, spirv::Editor& editor, Denorms kept,
                                bool needs_extension) {
  bool removed_capability = false;
  for (const Capability capability : module.section(Section::Capabilities).only<Capability>()) {
    if (!kept.has(enabled_by(capability))) {
      editor.remove(capability);
      removed_capability = true;
    } else {
      needs_extension |= is_of_float_controls(capability);
    }
  }
  if (!removed_capability || needs_extension) return;
  for (const spirv::Extension extension : module.section(Section::Extensions).only<spirv::Extension>()) {
    if (extension.name().string() == profile::controls_extension) editor.remove(extension);
  }
}

}  // namespace

// An imposed mode can only be left to the device where the module declares it already: no execution mode is added.
PerWidth<bool> widths_to_lower(Context& context) {
  const Options& options = context.options();
  const auto declared = declared_modes(context.module());
  PerWidth<bool> lowered;
  for (const unsigned width : float_widths) {
    const Denorm imposed = options.imposed_denorm(width);
    lowered[width] = imposed != Denorm::Undeclared && declared.empty();
    for (const spirv::EntryPoint entry : context.module().section(Section::EntryPoints).only<spirv::EntryPoint>()) {
      const auto found = declared.find({entry.model(), entry.name().string()});
      const Denorm own = found != declared.end() ? found->second[width] : Denorm::Undeclared;
      const Denorm wanted = imposed != Denorm::Undeclared ? imposed : own;
      lowered[width] |= wanted != Denorm::Undeclared &&
                        !(wanted == own && (options.claims.offers.controls[width] & profile::control_for(own)) != 0);
    }
  }
  lower_tied_widths(context.module(), options.claims.offers.denorm_independence, lowered);
  return lowered;
}

MaybeFailure remove_declarations(Context& context, const PerWidth<bool>& lowered) {
  const spirv::Module& module = context.module();
  spirv::Editor& editor = context.editor();
  const bool is_forgotten = !context.callees().markers().empty() && context.options().remembered_modes.empty();
  Denorms kept = Denorm::Undeclared;
  for (const ExecutionMode instruction : module.section(Section::ExecutionModes).only<ExecutionMode>()) {
    const Denorm mode = declared_by(instruction);
    if (mode != Denorm::Undeclared && lowered[instruction.argument(0)]) {
      editor.remove(instruction);
      if (has_measured_code(module, instruction.argument(0), true)) {
        return Failure{DIVSCALE_UNSUPPORTED_MODULE,
                       "this step would remove a Denorm mode, but an earlier run picked code that was measured under "
                       "it; run both steps at once"};
      }
      if (mode == Denorm::Flush && is_forgotten) {
        context.report().say(DIVSCALE_DIAGNOSTIC_MODE_FORGOTTEN,
                             "DenormFlushToZero is removed while the module has markers, so a later step will not see "
                             "it; lower the markers first, or remember the modes in its options");
      }
    } else {
      // A mode that is kept needs its capability, even if its width is not that of any float.
      if (instruction.is(spv::ExecutionMode::DenormPreserve)) kept = kept | Denorm::Preserve;
      if (instruction.is(spv::ExecutionMode::DenormFlushToZero)) kept = kept | Denorm::Flush;
    }
  }
  remove_unused_capabilities(module, editor, kept, context.choices().requirements().has_float_controls());
  return {};
}

}  // namespace divscale::passes::float_controls
