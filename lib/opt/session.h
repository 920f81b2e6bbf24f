#pragma once

#include <string>

#include "driver/input_format.h"
#include "driver/log.h"
#include "opt/settings.h"

namespace divscale::opt {

// SPIRV-Tools at work on one module: runs its passes, and validates so that a fault is laid at the right door.
// Refusals throw an Error.
class Session {
 public:
  Session(const Settings& settings, const driver::Words& input, driver::Log& log)
      : settings_(settings), input_(input), log_(log) {}

  void run_passes(const driver::Passes& flags, driver::Words& words);

  // Validates the output, if divscale's steps were the last to change it.
  void finish(const driver::Words& words);

 private:
  void require_valid(const driver::Words& words, const std::string& author) const;

  const Settings& settings_;
  const driver::Words& input_;
  driver::Log& log_;
  driver::Words after_passes_;
};

}  // namespace divscale::opt
