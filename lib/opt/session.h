#pragma once

#include <string>

#include "frontend/input_format.h"
#include "frontend/log.h"
#include "opt/settings.h"

namespace divscale::opt {

// SPIRV-Tools at work on one module: runs its passes, and validates so that a fault is laid at the right door.
// Refusals throw an Error.
class Session {
 public:
  Session(const Settings& settings, const frontend::Words& input, frontend::Log& log)
      : settings_(settings), input_(input), log_(log) {}

  void run_passes(const frontend::Passes& flags, frontend::Words& words);

  // Validates the output, if divscale's steps were the last to change it.
  void finish(const frontend::Words& words);

 private:
  void require_valid(const frontend::Words& words, const std::string& author) const;

  const Settings& settings_;
  const frontend::Words& input_;
  frontend::Log& log_;
  frontend::Words after_passes_;
};

}  // namespace divscale::opt
