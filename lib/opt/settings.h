// The flags of spirv-val and spirv-opt that are not passes. Wrong ones throw a UsageError.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "divscale/divscale.h"
#include "driver/plan.h"

namespace divscale::opt {

struct Settings {
  std::string target_env;                 // empty: no client API
  std::map<std::string, uint32_t> flags;  // by name, with 1 for those that take no number

  void set(const std::string& name, const std::string& value);
  bool has(const std::string& name) const { return flags.contains(name); }
};

// Those that the SPIRV-Tools at hand offers.
std::vector<divscale_flag> setting_flags();

// SPIRV-Tools' complaint about a pass flag, or nothing.
std::string pass_flag_fault(const std::string& flag);

// As "SPIRV-Tools v2023.1".
std::string spirv_tools_version();

}  // namespace divscale::opt
