#include "passes/context.h"

#include "analysis/visible_constants.h"
#include "passes/device/picker.h"
#include "passes/helpers.h"
#include "passes/modes.h"
#include "support/text.h"

namespace divscale::passes {
namespace {

// Mesa's arithmetic is IEEE 754's, but its compiler takes x * 0, x + 0 and x - x for what they are in algebra, has no
// respect for a constant that is infinite or doubles to one, and splits an Fma whose factors are both constants.
bool invites_folding(ops::Operation operation, ops::Sights sights) {
  using ops::Sight;
  ops::Sights harmful = ops::Sights(Sight::Zero) | Sight::Extreme | Sight::Factors | Sight::Whole | Sight::Zeros;
  if (operation == ops::add || operation == ops::subtract) harmful = harmful | Sight::Repeated;
  return !(sights & harmful).is_empty();
}

}  // namespace

Context::Context(const spirv::Module& module, const Callees& callees, const Options& options, Report& report)
    : callees_(callees), options_(options), report_(report), editor_(module) {}

Context::~Context() = default;

Modes& Context::modes() {
  if (!modes_) modes_ = std::make_unique<Modes>(editor_, options_);
  return *modes_;
}

Helpers& Context::helpers() {
  if (!helpers_) helpers_ = std::make_unique<Helpers>(*this);
  return *helpers_;
}

ModeSet Context::modes_in(const spirv::Function& function, unsigned width) { return modes().of(function, width); }

ModeSet Context::modes_of(const Callee& marker, const spirv::Function& caller) {
  if (modes().rounds_toward_zero(marker.width) && !marker.suffix.mode && !options_.guest.mode) {
    report_.say(DIVSCALE_DIAGNOSTIC_ROUNDING_IGNORED,
                "the module declares RoundingModeRTZ for f" + std::to_string(marker.width) +
                    ", but markers round to nearest even unless --guest-mode or a _modeHEX "
                    "suffix says otherwise");
  }
  return modes_in(caller, marker.width).for_marker(marker.mode);
}

bool Context::has_floats(unsigned width) const {
  return width == 32 || module().has_capability(width == 16 ? spv::Capability::Float16 : spv::Capability::Float64);
}

device::Picker* Context::picker() {
  if (!picker_ && (options_.profile || device::widths_with_fma_khr(*this) != 0))
    picker_ = std::make_unique<device::Picker>(*this);
  return picker_.get();
}

ops::Sights Context::sights_at(spirv::Instruction site, const Variant& variant) {
  if (!visible_) visible_ = std::make_unique<analysis::VisibleConstants>(module(), callees_);
  return visible_->at(site, variant.operation, variant.width);
}

Variant Context::suited_to(spirv::Instruction site, Variant variant, ops::Candidate bound) {
  const ops::Operation operation = variant.operation;
  if (operation->has(ops::SumOrProduct) && granted(variant).trust != ops::Trust::None)
    variant.invites_folding = invites_folding(operation, sights_at(site, variant));
  if (!options_.profile || operation->cheaper.native == nullptr) return variant;
  variant.has_floats = has_floats(variant.width);
  const device::Choice& choice = picker()->pick(variant, site, sights_at(site, variant), bound);
  variant.candidate = choice.candidate;
  variant.compares_for_nans = choice.compares_for_nans;
  return variant;
}

Variant Context::granted(Variant variant) {
  const unsigned width = variant.width;
  variant.has_floats = has_floats(width);
  const bool trusts_fma = options_.trust_fma[width] || (picker() != nullptr && picker_->trusts_fma(width));
  variant.trust = trusts_fma ? ops::Trust::Fma : ops::Trust::None;
  if (options_.trust_ieee) variant.trust = ops::Trust::Ieee;
  // The declaration also changes how the device rounds within a helper.
  if (modes().rounds_toward_zero(width) && variant.trust != ops::Trust::None) {
    variant.trust = ops::Trust::None;
    report_.say(
        DIVSCALE_DIAGNOSTIC_PORTABLE_UNDER_RTZ,
        "the module declares RoundingModeRTZ for f" + std::to_string(width) + ", so it gets the portable code there");
  }
  variant.any_nan |= options_.any_nan;
  variant.may_be_reordered = options_.for_cross_compiler;
  variant.scale_rules = options_.scale_rules;
  return normalized(variant);
}

spirv::Words Context::helper_call(spirv::Id type, spirv::Id result, const Variant& variant,
                                  std::span<const Argument> arguments) {
  Signature signature{type, {}};
  spirv::Words values;
  for (const Argument& argument : arguments) {
    signature.parameters.push_back(argument.type);
    values.push_back(argument.value);
  }
  spirv::Words call;
  spirv::append(call, spirv::Op::OpFunctionCall, {type, result, helpers().function(variant, signature)}, values);
  return call;
}

void Context::replace_with_call(spirv::Instruction instruction, const Variant& variant,
                                std::span<const Argument> arguments) {
  editor_.replace(instruction, helper_call(instruction.type(), instruction.result(), variant, arguments));
  editor_.drop_arithmetic_decorations(instruction.result());
}

void Context::add_finding(divscale_finding_kind kind, spirv::Instruction instruction, std::string reason,
                          std::string remedy) {
  if (!locations_) locations_.emplace(module());
  const spirv::Location location = locations_->of(instruction);
  report_.findings.push_back(
      {kind, instruction.result(), std::move(reason), std::move(remedy), printable(location.file), location.line});
}

}  // namespace divscale::passes
