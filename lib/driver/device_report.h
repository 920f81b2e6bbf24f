#pragma once

#include <string>

#include "divscale/divscale.hpp"
#include "driver/log.h"

namespace divscale::driver {

// What in a report contradicts --trust-fma, and --trust-ieee. Empty if nothing does.
struct Refutations {
  std::string of_fma;
  std::string of_ieee;
};

// Reads what `spirv-divscale-device report --json` wrote. Trusts the device only where the report shows that this
// library's very code ran there and was right. Throws an Error for a malformed or newer report.
Refutations apply_device_report(const std::string& path, Options& options, Log& log);

}  // namespace divscale::driver
