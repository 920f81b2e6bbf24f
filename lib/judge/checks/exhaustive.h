// `verify --exhaustive`: sweeps that the device both generates and judges.
#pragma once

#include <iosfwd>

#include "judge/checks/check.h"

namespace divscale::judge {

struct Sweep {
  std::string name;
  Lowering lowering;
  Program program;
  uint64_t workgroups = 0;
  uint64_t cases_per_workgroup = 0;
};

std::vector<Sweep> all_sweeps();

// Those for which a report picks other code than the portable.
std::vector<Sweep> picked_sweeps(const Report& report);

struct SweepOptions {
  std::vector<std::string> filters;
  bool trust_fma = false;
  uint32_t stride = 1;               // runs one workgroup in so many
  std::string state_file;            // where progress is kept, and resumed from
  std::optional<double> time_limit;  // in seconds
};

enum class Verdict { passed, failed, unfinished };

Verdict run_sweeps(device::Device& device, const std::vector<Sweep>& sweeps, const SweepOptions& options,
                   std::ostream& out);

}  // namespace divscale::judge
