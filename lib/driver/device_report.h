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

// Reads a stored profile, or a report that `spirv-divscale-device report --json` wrote; the content tells which. Trusts
// the device only where this library's very code ran there and was right. Throws an Error for a file that is neither,
// and for a newer report.
Refutations apply_device_report(const std::string& path, Options& options, Log& log);

// The profile in such a file.
Profile read_profile(const std::string& path, Log& log);

}  // namespace divscale::driver
