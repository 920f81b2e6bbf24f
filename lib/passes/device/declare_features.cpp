// --use-device-features: declares the execution modes and capabilities that make a module's operations cheapest.
#include "passes/device/choices.h"
#include "passes/float_controls/declarations.h"
#include "passes/modes.h"
#include "passes/passes.h"

namespace divscale::passes {
namespace {

using profile::Controls;
using selection::are_tied;
using spirv::Op;
using spirv::Section;

// The rough cost of each Method, in instructions.
constexpr auto costs = std::to_array<size_t>({1, 1, 4, 8, 16, 16, 16, 64});
static_assert(costs.size() == static_cast<size_t>(Method::Portable) + 1);

class FeatureChooser {
 public:
  explicit FeatureChooser(Context& context)
      : context_(context),
        module_(context.module()),
        options_(context.options()),
        entries_(context.choices().device().entries) {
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
      if (!sites_[width].empty() && !has_measured_code(module_, width)) choose_for(width);
    }
  }

 private:
  void note(const spirv::Function& function, spirv::Instruction instruction) {
    if (context_.callees().is_inlined(instruction)) return;
    if (const Callee& callee = context_.callees().of(instruction.as<spirv::Call>()); callee.is_marker()) {
      Variant variant = callee.variant(context_.modes_in(function, callee.width).for_marker(callee.mode));
      variant.may_be_fast = options_.fast;
      ++count_of(variant);
    } else if (std::optional<ops::Decoded> decoded = ops::decode(module_, instruction)) {
      Variant& variant = decoded->variant;
      variant.modes = context_.modes_in(function, variant.width);
      const std::optional<divscale_step> step = variant.operation->own.exact_step;
      if (!step || !options_.has_step(*step)) variant.method = Method::Controlled;
      if (variant.method == Method::Portable || lowered_[variant.width]) ++count_of(variant);
    }
  }

  size_t& count_of(const Variant& variant) {
    auto& sites = sites_[variant.width];
    const auto found =
        std::find_if(sites.begin(), sites.end(), [&](const auto& site) { return site.first == variant; });
    return found != sites.end() ? found->second : sites.emplace_back(variant, 0).second;
  }

  size_t cost_with(unsigned width, Controls added, bool has_floats) const {
    selection::Device device = context_.choices().device();
    for (selection::Entry& entry : device.entries) entry.controls[width] |= added;
    size_t total = 0;
    for (auto [variant, count] : sites_[width]) {
      if (variant.method == Method::Controlled && (added & profile::denorm_controls) != 0) continue;
      variant.has_floats = has_floats;
      total += count * costs[static_cast<size_t>(choose(variant, device).method)];
    }
    return total;
  }

  // The controls that the device offers, less any that contradict the module or affect another width that it uses.
  Controls open_controls(unsigned width) {
    Controls open = options_.claims.offers.controls[width] & ~profile::keeps_specials;
    for (const unsigned other : float_widths) {
      if (!is_in_use_[other]) continue;
      if (are_tied(options_.claims.offers.denorm_independence, width, other)) open &= ~profile::denorm_controls;
      if (are_tied(options_.claims.offers.rounding_independence, width, other)) open &= ~DIVSCALE_CONTROL_ROUNDING_RTE;
    }
    for (const spirv::ExecutionMode mode : module_.section(Section::ExecutionModes).only<spirv::ExecutionMode>()) {
      const unsigned other = mode.argument(0);
      const auto reaches = [&](divscale_independence ties) { return other == width || are_tied(ties, width, other); };
      if (declared_by(mode) != Denorm::Undeclared && reaches(options_.claims.offers.denorm_independence))
        open &= ~profile::denorm_controls;
      if (mode.is(spv::ExecutionMode::RoundingModeRTZ) && reaches(options_.claims.offers.rounding_independence))
        open &= ~DIVSCALE_CONTROL_ROUNDING_RTE;
    }
    // Markers and later steps read the declared subnormal mode, so only the mode that already applies may be added.
    for (const selection::Entry& entry : entries_) {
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
    if (!has_floats) context_.choices().requirements().declare_doubles();
    is_in_use_[width] = true;
    context_.choices().requirements().declare(*chosen, width);
  }

  Context& context_;
  const spirv::Module& module_;
  const Options& options_;
  std::span<const selection::Entry> entries_;
  PerWidth<bool> is_in_use_;
  PerWidth<bool> lowered_;
  PerWidth<std::vector<std::pair<Variant, size_t>>> sites_;  // the operations that a step will replace, and how many
};

}  // namespace

MaybeFailure declare_features(Context& context) {
  const selection::Claims& claims = context.options().claims;
  const auto& controls = claims.offers.controls;
  if (claims.profile || ((controls[16] | controls[32] | controls[64]) & ~profile::keeps_specials) != 0) {
    FeatureChooser(context).run();
  } else {
    context.report().say(DIVSCALE_DIAGNOSTIC_NO_PROFILE,
                         "--use-device-features does nothing without a profile, which --device takes from a report");
  }
  return {};
}

}  // namespace divscale::passes
