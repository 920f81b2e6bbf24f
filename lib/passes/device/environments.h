// Which of a profile's measurements count for a module.
#pragma once

#include "passes/context.h"

namespace divscale::passes::device {

using profile::Controls;

// An entry point, with the execution modes that it still has once all steps have run.
struct Entry {
  spirv::Id function = 0;
  std::optional<divscale_stage> stage;
  PerWidth<Controls> controls;
  PerWidth<bool> rounds_toward_zero;
};

std::vector<Entry> lasting_entries(Context& context);

// Whether the device cannot give these two widths modes of their own.
bool are_tied(divscale_independence independence, unsigned width, unsigned other);

// All that a module's code may run in, at one width.
class Environments {
 public:
  Environments(const Context& context, std::span<const Entry> entries, unsigned width);

  // Why code may not be used at a site, to follow its name. Empty if it may.
  std::string objection(std::string_view entry_name, ops::Sights sights, bool operands_are_flushed = false) const;

  // OpFmaKHR is fused, and RoundingModeRTE says the rest.
  bool promise_trusted_fma() const { return promise_trusted_fma_; }
  bool have_denorm_mode() const {
    return std::any_of(all_.begin(), all_.end(),
                       [](auto one) { return (one.controls & profile::denorm_controls) != 0; });
  }

 private:
  const profile::Profile* profile_;
  std::vector<profile::Environment> all_;
  std::string obstacle_;  // to every measurement
  bool promise_trusted_fma_;
};

// The widths, as bits, at which the device is sure to have OpFmaKHR. Each is a feature of its own.
unsigned widths_with_fma_khr(const Context& context);

// A module says that it has measured code at a width, so that a later run does not change the device under that.
// The plain mark is the start of the other.
std::string measured_mark(unsigned width, bool under_denorm_mode = false);
bool has_mark(const spirv::Module& module, std::string_view start);

}  // namespace divscale::passes::device
