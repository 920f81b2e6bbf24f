#include "passes/context.h"

#include "passes/helpers.h"
#include "passes/modes.h"
#include "support/text.h"

namespace divscale::passes {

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

Variant Context::granted(Variant variant) {
  const unsigned width = variant.width;
  const bool rounds_toward_zero = modes().rounds_toward_zero(width);
  if (rounds_toward_zero && variant.form == ops::Form::Exact) {
    report_.say(DIVSCALE_SEVERITY_WARNING,
                "the module declares RoundingModeRTZ for f" + std::to_string(width) +
                    ", but exact operations round to nearest even; they use the portable code");
  }
  // Words let a module compute with halves and doubles that it has no capability for.
  variant.has_floats =
      width == 32 || module().has_capability(width == 16 ? spv::Capability::Float16 : spv::Capability::Float64);
  variant.trust_fma = options_.trust_fma[width] && !rounds_toward_zero;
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
