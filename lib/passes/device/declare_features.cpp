// --use-device-features. Of all that a module could also declare, takes what leaves its operations cheapest.
#include <set>

#include "ops/candidate.h"
#include "passes/device/picker.h"
#include "passes/float_controls/declarations.h"
#include "passes/modes.h"
#include "passes/passes.h"

namespace divscale::passes {
namespace device {
namespace {

using spirv::Op;
using spirv::Section;

// In instructions, roughly, by Candidate.
constexpr std::array<size_t, 5> costs = {1, 4, 8, 16, 64};
constexpr size_t cost_of(Candidate candidate) { return costs[static_cast<size_t>(candidate)]; }

// An operation that a step will replace.
struct Site {
  Variant variant;
  ops::Sights sights;
  bool is_controlled = false;
};

class FeatureChooser {
 public:
  explicit FeatureChooser(Context& context)
      : context_(context), module_(context.module()), options_(context.options()), entries_(lasting_entries(context)) {
    for (const spirv::NumberType type : module_.section(Section::Globals).only<spirv::NumberType>()) {
      if (type.opcode() == Op::OpTypeFloat && is_float_width(type.width())) is_in_use_[type.width()] = true;
    }
    for (const unsigned width : float_widths) is_in_use_[width] |= context.has_floats(width);
  }

  void run() {
    if (entries_.empty()) return;
    if (options_.has_step(DIVSCALE_STEP_LOWER_FLOAT_CONTROLS)) lowered_ = float_controls::widths_to_lower(context_);
    for (const spirv::Function& function : module_.functions()) {
      if (context_.callees().of(function.id).kind != Callee::Kind::Ordinary) continue;
      for (const spirv::Instruction instruction : function.instructions) note(function, instruction);
    }
    // Doubles first, since the other widths may be tied to them.
    for (const unsigned width : {64U, 32U, 16U}) {
      if (!sites_[width].empty() && !has_mark(module_, measured_mark(width))) choose_for(width);
    }
  }

 private:
  void note(const spirv::Function& function, spirv::Instruction instruction) {
    if (context_.callees().is_inlined(instruction)) return;
    Site site;
    if (const Callee& callee = context_.callees().of(instruction.as<spirv::Call>()); callee.is_marker()) {
      site.variant = callee.variant(context_.modes_in(function, callee.width).for_marker(callee.mode));
    } else if (const std::optional<ops::Decoded> decoded = ops::decode(module_, instruction)) {
      site.variant = decoded->variant;
      site.variant.modes = context_.modes_in(function, site.variant.width);
      const std::optional<divscale_step> step = site.variant.operation->native.exact_step;
      site.is_controlled = !step || !options_.has_step(*step);
      if (site.is_controlled && !lowered_[site.variant.width]) return;
    } else {
      return;
    }
    site.sights = context_.sights_at(instruction, site.variant);
    sites_[site.variant.width].push_back(site);
  }

  size_t cost_with(unsigned width, Controls added, bool has_floats) const {
    std::vector<Entry> entries = entries_;
    for (Entry& entry : entries) entry.controls[width] |= added;
    const Environments environments(context_, entries, width);
    const bool trusts_fma =
        has_floats && (environments.promise_trusted_fma() ||
                       environments.objection(ops::trust_fma_name(width), ops::Sight::Variables).empty());
    size_t total = 0;
    for (auto [variant, sights, is_controlled] : sites_[width]) {
      if (is_controlled && (added & profile::denorm_controls) != 0) continue;
      variant.has_floats = has_floats;
      const bool has_fallback = is_controlled || (trusts_fma && variant.operation->has(ops::UsesFma));
      const Candidate bound = is_controlled ? Candidate::Trusting : Candidate::Portable;
      total += std::min(cost_of(choose(variant, sights, environments, bound).candidate),
                        cost_of(has_fallback ? Candidate::Trusting : Candidate::Portable));
    }
    return total;
  }

  // What the device offers, and neither contradicts the module nor reaches another width that it uses.
  Controls open_controls(unsigned width) {
    Controls open = options_.offers.controls[width];
    for (const unsigned other : float_widths) {
      if (!is_in_use_[other]) continue;
      if (are_tied(options_.offers.denorm_independence, width, other)) open &= ~profile::denorm_controls;
      if (are_tied(options_.offers.rounding_independence, width, other)) open &= ~DIVSCALE_CONTROL_ROUNDING_RTE;
    }
    for (const spirv::ExecutionMode mode : module_.section(Section::ExecutionModes).only<spirv::ExecutionMode>()) {
      const unsigned other = mode.argument(0);
      const auto reaches = [&](divscale_independence ties) { return other == width || are_tied(ties, width, other); };
      if (declared_by(mode) != Denorm::Undeclared && reaches(options_.offers.denorm_independence))
        open &= ~profile::denorm_controls;
      if (mode.is(spv::ExecutionMode::RoundingModeRTZ) && reaches(options_.offers.rounding_independence))
        open &= ~DIVSCALE_CONTROL_ROUNDING_RTE;
    }
    // Markers and later steps read the subnormal mode, so it must be the one that they have.
    for (const Entry& entry : entries_) {
      const Denorms own = context_.modes_in(*module_.function(entry.function), width).denorms;
      const Denorm wanted = own == Denorm::Undeclared ? Denorm::Preserve : own.first();
      open &= ~profile::denorm_controls | (own.is_mixed() ? 0 : profile::control_for(wanted));
    }
    return open;
  }

  void choose_for(unsigned width) {
    const bool has_floats = context_.has_floats(width);
    if (!has_floats && width != 64) return;
    const Controls open = open_controls(width);
    std::pair best(cost_with(width, 0, has_floats), 0);
    std::optional<Controls> chosen;
    for (Controls added = 0; added <= open; ++added) {
      if (!profile::can_declare(added, open)) continue;
      const std::pair own(cost_with(width, added, true), std::popcount(added));
      if (own >= best) continue;
      best = own;
      chosen = added;
    }
    if (!chosen) return;
    if (!has_floats) {
      add_capability(spv::Capability::Float64);
      context_.report().requirements.emplace_back("Float64");
      is_in_use_[width] = true;
    }
    for (const profile::ControlRow& row : profile::control_rows) {
      if ((*chosen & row.control) != 0) declare(row, width);
    }
  }

  void add_capability(spv::Capability capability) {
    if (module_.has_capability(capability) || !added_capabilities_.insert(capability).second) return;
    spirv::append(context_.editor().section(Section::Capabilities), Op::OpCapability, {spirv::word(capability)});
  }

  void declare(const profile::ControlRow& row, unsigned width) {
    spirv::Editor& editor = context_.editor();
    add_capability(row.capability);
    std::set<spirv::Id> declared;
    for (const Entry& entry : entries_) {
      if ((entry.controls[width] & row.control) != 0 || !declared.insert(entry.function).second) continue;
      spirv::append(editor.section(Section::ExecutionModes), Op::OpExecutionMode,
                    {entry.function, spirv::word(row.mode), width});
    }
    context_.report().requirements.push_back(row.name + (' ' + std::to_string(width)));

    has_extension_ |= module_.version() >= 0x10400;
    for (const spirv::Extension extension : module_.section(Section::Extensions).only<spirv::Extension>())
      has_extension_ |= extension.name().string() == profile::controls_extension;
    if (std::exchange(has_extension_, true)) return;
    spirv::append(editor.section(Section::Extensions), Op::OpExtension, {},
                  spirv::encode_string(profile::controls_extension));
  }

  Context& context_;
  const spirv::Module& module_;
  const Options& options_;
  std::vector<Entry> entries_;
  PerWidth<bool> is_in_use_;
  PerWidth<bool> lowered_;
  PerWidth<std::vector<Site>> sites_;
  std::set<spv::Capability> added_capabilities_;
  bool has_extension_ = false;
};

}  // namespace
}  // namespace device

MaybeFailure declare_features(Context& context) {
  const auto& controls = context.options().offers.controls;
  if (context.options().profile || (controls[16] | controls[32] | controls[64]) != 0) {
    device::FeatureChooser(context).run();
  } else {
    context.report().say(DIVSCALE_DIAGNOSTIC_NO_PROFILE,
                         "--use-device-features does nothing without a profile, which --device takes from a report");
  }
  return {};
}

}  // namespace divscale::passes
