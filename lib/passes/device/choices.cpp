#include "passes/device/choices.h"

#include "passes/device/opaque_zero.h"
#include "passes/float_controls/declarations.h"
#include "passes/modes.h"
#include "spirv/newer.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace {

using spirv::Section;

std::vector<selection::Entry> lasting_entries(Context& context) {
  const spirv::Module& module = context.module();
  const PerWidth<bool> lowered = context.options().has_step(DIVSCALE_STEP_LOWER_FLOAT_CONTROLS)
                                     ? float_controls::widths_to_lower(context)
                                     : PerWidth<bool>();
  std::map<spirv::Id, selection::Entry> by_function;
  for (const spirv::ExecutionMode mode : module.section(Section::ExecutionModes).only<spirv::ExecutionMode>()) {
    selection::Entry& entry = by_function[mode.function()];
    entry.has_fast_math_default |= mode.is(spirv::mode_fast_math_default);
    const unsigned width = mode.argument(0);
    if (!is_float_width(width)) continue;
    entry.rounds_toward_zero[width] |= mode.is(spv::ExecutionMode::RoundingModeRTZ);
    for (const profile::ControlRow& row : profile::control_rows) {
      const bool is_removed = lowered[width] && (row.control & profile::denorm_controls) != 0;
      if (mode.is(row.mode) && !is_removed) entry.controls[width] |= row.control;
    }
  }
  std::vector<selection::Entry> entries;
  for (const spirv::EntryPoint declared : module.section(Section::EntryPoints).only<spirv::EntryPoint>()) {
    selection::Entry& entry = entries.emplace_back(by_function[declared.function()]);
    entry.function = declared.function();
    for (size_t stage = 0; stage < profile::stage_rows.size(); ++stage) {
      if (declared.model() == spirv::word(profile::stage_rows[stage].model))
        entry.stage = static_cast<divscale_stage>(stage);
    }
  }
  return entries;
}

// OpFmaKHR is a feature of its own at each width.
unsigned widths_with_fma_khr(const Context& context) {
  const spirv::Module& module = context.module();
  if (context.options().for_cross_compiler || !module.has_capability(spirv::capability_fma)) return 0;
  unsigned widths = 0;
  for (const spirv::Instruction instruction : module.section(Section::Functions)) {
    // Reads the result type by position, since older SPIRV-Headers do not know this opcode.
    if (instruction.opcode() == spirv::op_fma && instruction.size() > 1)
      widths |= shape_of(module, instruction.data()[1]).width;
  }
  // If the module has halves or doubles, the capability may be for those alone, so only widths in use count.
  return context.has_floats(16) || context.has_floats(64) ? widths : 32;
}

}  // namespace

Choices::Choices(Context& context)
    : context_(context),
      device_{context.options().claims, lasting_entries(context), widths_with_fma_khr(context),
              context.module().has_capability(spirv::capability_float_controls2)},
      requirements_(context, device_.entries),
      account_(context) {
  has_choice_ = device_.claims.any() || device_.fma_khr_widths != 0 || context.options().fast;
  device_.has_opaque_zero = has_choice_ && has_opaque_zero(context.module());
  for (const unsigned width : float_widths) has_floats_[width] = context.has_floats(width);
}

Choices::Known& Choices::choice_for(const Variant& v) {
  if (!has_choice_) return without_choice_[v.method == Method::Controlled ? 1 : 0];
  const auto [found, is_new] =
      choices_.try_emplace({v.operation.index, v.width, v.modes.denorms.bits(), v.modes.roundings.bits(),
                            spirv::word(v.modes.switches.fp16_ovfl), spirv::word(v.method), v.detail,
                            spirv::word(v.may_be_fast), spirv::word(v.must_be_portable)});
  if (!is_new) return found->second;
  Variant wanted = v;
  wanted.has_floats = has_floats_[v.width];
  if (device_.claims.trusts_fma(v.width) && context_.modes().rounds_toward_zero(v.width)) {
    context_.report().say(
        DIVSCALE_DIAGNOSTIC_PORTABLE_UNDER_RTZ,
        "the module declares RoundingModeRTZ for f" + std::to_string(v.width) + ", so it gets the portable code there");
  }
  return found->second = {choose(wanted, device_)};
}

Variant Choices::with_choice(Variant variant, const selection::Choice& choice) const {
  const Options& options = context_.options();
  const bool is_own = variant.method == Method::Controlled;
  variant.method = choice.method;
  variant.loses_specials = choice.loses_specials;
  // Float controls say nothing of NaNs.
  if (is_own && variant.method != Method::Controlled) variant.modes.switches.ieee = false;
  variant.any_nan = options.any_nan || (options.fast && !variant.must_be_portable) || is_own ||
                    (variant.any_nan && variant.method != Method::Portable);
  variant.has_floats = has_floats_[variant.width];
  variant.may_be_reordered = options.for_cross_compiler;
  variant.scale_rules = options.scale_rules;
  return variant;
}

Variant Choices::with_method(const Variant& variant) { return with_choice(variant, choice_for(variant).choice); }

Variant Choices::for_site(spirv::Instruction site, const Variant& wanted, const facts::Operands& operands) {
  auto& [choice, group] = choice_for(wanted);
  if (!group) group = account_.group_for(site, wanted, choice);
  account_.count_site(*group);
  return selection::suited_to(with_choice(wanted, choice), operands);
}

void Choices::note_use(const Variant& variant) {
  const unsigned width = device_width(variant);
  if (device_.keeps_specials(variant)) requirements_.declare(profile::keeps_specials, width);
  const bool is_measured =
      variant.method != Method::Portable && variant.method != Method::Controlled && variant.method != Method::Fast;
  if (device_.claims.profile && is_measured) requirements_.mark_measured(width);
}

}  // namespace divscale::passes
