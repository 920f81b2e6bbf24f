#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/log.h"
#include "driver/plan.h"
#include "opt/settings.h"

namespace divscale::tool {

struct Command {
  driver::Plan plan;
  opt::Settings settings;
  std::vector<std::string> inputs;
  std::vector<std::string> references;  // device reports and files of flags
  std::string output;                   // exactly one of these two is set
  std::string out_dir;
  bool emit_text = false;
  unsigned jobs = 0;  // 0: one a core
};

// None where --help, --version or --list-markers was all there was to do. A wrong command line throws a UsageError.
std::optional<Command> parse_command_line(const std::vector<std::string>& arguments, driver::Log& log);

}  // namespace divscale::tool
