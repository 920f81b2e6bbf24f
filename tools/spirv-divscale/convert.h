#pragma once

#include <string>

#include "command_line.h"
#include "driver/pipeline.h"

namespace divscale::tool {

struct Converted {
  std::string bytes;
  bool changed;
};

// Reads one input and works out its output, but writes nothing. Refusals throw an Error.
Converted convert(const Command& command, const std::string& input, driver::Pipeline& pipeline, driver::Log& log);

}  // namespace divscale::tool
