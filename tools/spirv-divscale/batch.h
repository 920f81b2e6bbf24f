#pragma once

#include "command_line.h"

namespace divscale::tool {

// Converts every input into --out-dir, in parallel, going on past bad ones. Returns whether all succeeded.
bool run_batch(const Command& command, driver::Log& log);

}  // namespace divscale::tool
