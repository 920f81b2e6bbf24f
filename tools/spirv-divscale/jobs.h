// Which files --out-dir works on, and where each one goes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "command_line.h"

namespace divscale::tool {

struct Job {
  std::string input;
  std::filesystem::path output;
  std::string obstacle;  // why it cannot run, if that is known already
};

struct Jobs {
  std::vector<Job> list;
  size_t other_files = 0;  // in folders, and not meant as modules
};

// Throws a UsageError if the statistics would land on a job's input or output.
Jobs find_jobs(const Command& command);

}  // namespace divscale::tool
