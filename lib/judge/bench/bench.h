#pragma once

#include <iosfwd>

#include "judge/bench/races.h"

namespace divscale::judge {

struct BenchOptions {
  std::vector<std::string> filters;
  std::vector<std::string> shader_files;  // lowered modules to time beside the native division
  unsigned shader_width = 32;
  bool compile_only = false;
  unsigned samples = 9;
  double milliseconds = 6;  // that a baseline takes a sample, at least
};

// Prints a table for each group of races, and returns whether none failed.
bool bench(device::Device& device, const BenchOptions& options, std::ostream& out);

}  // namespace divscale::judge
