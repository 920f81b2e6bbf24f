#include "passes/device/environments.h"

#include "passes/float_controls/declarations.h"
#include "spirv/newer.h"
#include "spirv/types.h"

namespace divscale::passes::device {
namespace {

using spirv::Section;

bool follows_another_width(const Entry& entry, const profile::Offers& offers, unsigned width) {
  return std::any_of(float_widths.begin(), float_widths.end(), [&](unsigned other) {
    const Controls foreign = entry.controls[other] & ~entry.controls[width];
    const bool rounds = (foreign & DIVSCALE_CONTROL_ROUNDING_RTE) != 0 || entry.rounds_toward_zero[other];
    return ((foreign & profile::denorm_controls) != 0 && are_tied(offers.denorm_independence, width, other)) ||
           (rounds && are_tied(offers.rounding_independence, width, other));
  });
}

const char* obstacle_in(const Entry& entry, const profile::Offers& offers, unsigned width) {
  if (!entry.stage) return "outside compute, vertex and fragment shaders";
  if (entry.rounds_toward_zero[width]) return "under RoundingModeRTZ";
  return follows_another_width(entry, offers, width) ? "under the mode of another width, which the device ties to it"
                                                     : nullptr;
}

}  // namespace

bool are_tied(divscale_independence independence, unsigned width, unsigned other) {
  if (width == other || independence == DIVSCALE_INDEPENDENCE_ALL) return false;
  return independence == DIVSCALE_INDEPENDENCE_NONE || (width != 32 && other != 32);
}

std::vector<Entry> lasting_entries(Context& context) {
  const spirv::Module& module = context.module();
  const PerWidth<bool> lowered = context.options().has_step(DIVSCALE_STEP_LOWER_FLOAT_CONTROLS)
                                     ? float_controls::widths_to_lower(context)
                                     : PerWidth<bool>();
  std::map<spirv::Id, Entry> by_function;
  for (const spirv::ExecutionMode mode : module.section(Section::ExecutionModes).only<spirv::ExecutionMode>()) {
    const unsigned width = mode.argument(0);
    if (!is_float_width(width)) continue;
    Entry& entry = by_function[mode.function()];
    entry.rounds_toward_zero[width] |= mode.is(spv::ExecutionMode::RoundingModeRTZ);
    for (const profile::ControlRow& row : profile::control_rows) {
      const bool is_removed = lowered[width] && (row.control & profile::denorm_controls) != 0;
      if (mode.is(row.mode) && !is_removed) entry.controls[width] |= row.control;
    }
  }
  std::vector<Entry> entries;
  for (const spirv::EntryPoint declared : module.section(Section::EntryPoints).only<spirv::EntryPoint>()) {
    Entry& entry = entries.emplace_back(by_function[declared.function()]);
    entry.function = declared.function();
    for (size_t stage = 0; stage < profile::stage_models.size(); ++stage) {
      if (declared.model() == spirv::word(profile::stage_models[stage]))
        entry.stage = static_cast<divscale_stage>(stage);
    }
  }
  return entries;
}

Environments::Environments(const Context& context, std::span<const Entry> entries, unsigned width)
    : profile_(context.options().profile.get()),
      promise_trusted_fma_(!entries.empty() && (widths_with_fma_khr(context) & width) != 0) {
  if (entries.empty()) obstacle_ = "for a module without an entry point";
  if (context.module().has_capability(spirv::capability_float_controls2)) obstacle_ = "under SPV_KHR_float_controls2";
  std::bitset<profile::Environment::count> seen;
  for (const Entry& entry : entries) {
    promise_trusted_fma_ &= (entry.controls[width] & DIVSCALE_CONTROL_ROUNDING_RTE) != 0;
    if (const char* obstacle = obstacle_in(entry, context.options().offers, width)) obstacle_ = obstacle;
    const profile::Environment own{entry.stage.value_or(DIVSCALE_STAGE_COMPUTE), entry.controls[width]};
    if (!seen[own.index()]) all_.push_back(own);
    seen.set(own.index());
  }
}

std::string Environments::objection(std::string_view entry_name, ops::Sights sights, bool operands_are_flushed) const {
  if (!obstacle_.empty()) return "was not measured " + obstacle_;
  const profile::Verdicts* verdicts = profile_ != nullptr ? profile_->find(entry_name) : nullptr;
  if (verdicts == nullptr) return "was not measured";
  for (const profile::Environment environment : all_) {
    const profile::Verdict& verdict = (*verdicts)[environment.index()];
    const ops::Sights missing = sights.without(verdict.held(operands_are_flushed));
    if (missing.is_empty()) continue;
    const ops::Sights wrong = missing & verdict.tried;
    std::string text = wrong.is_empty() ? "was not measured " : "was wrong ";
    if (!verdict.tried.is_empty()) text.append(describe((wrong.is_empty() ? missing : wrong).first())).append(" ");
    return text + "in " + environment.describe();
  }
  return "";
}

unsigned widths_with_fma_khr(const Context& context) {
  const spirv::Module& module = context.module();
  if (context.options().for_cross_compiler || !module.has_capability(spirv::capability_fma)) return 0;
  unsigned widths = 0;
  for (const spirv::Instruction instruction : module.section(Section::Functions)) {
    // Its type by position, which holds for SPIRV-Headers of any age.
    if (instruction.opcode() == spirv::op_fma && instruction.size() > 1)
      widths |= shape_of(module, instruction.data()[1]).width;
  }
  // Beside halves or doubles, the capability may be there for those alone.
  return context.has_floats(16) || context.has_floats(64) ? widths : 32;
}

std::string measured_mark(unsigned width, bool under_denorm_mode) {
  return std::string(ops::helper_prefix) + "measured_f" + std::to_string(width) + (under_denorm_mode ? "_denorm" : "");
}

bool has_mark(const spirv::Module& module, std::string_view start) {
  bool found = false;
  for (const spirv::Instruction instruction : module.section(Section::Sources)) {
    found |=
        instruction.opcode() == spirv::Op::OpSourceExtension && spirv::Text{instruction.operands()}.starts_with(start);
  }
  return found;
}

}  // namespace divscale::passes::device
