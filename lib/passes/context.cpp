#include "passes/context.h"

#include "passes/device/choices.h"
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

Choices& Context::choices() {
  if (!choices_) choices_ = std::make_unique<Choices>(*this);
  return *choices_;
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
  const bool has_wider = marker.operation->has(ops::ReadsWiderInputs);
  return marker.modes_for(options_.guest, modes_in(caller, marker.width),
                          has_wider ? modes_in(caller, 2 * marker.width) : ModeSet());
}

bool Context::has_floats(unsigned width) const {
  return width == 32 || module().has_capability(width == 16 ? spv::Capability::Float16 : spv::Capability::Float64);
}

void Context::add_finding(divscale_finding_kind kind, spirv::Instruction instruction, std::string reason,
                          std::string remedy) {
  if (!locations_) locations_.emplace(module());
  const spirv::Location location = locations_->of(instruction);
  report_.findings.push_back(
      {kind, instruction.result(), std::move(reason), std::move(remedy), printable(location.file), location.line});
}

void Context::close_account() {
  if (choices_) choices_->account().close();
}

}  // namespace divscale::passes
