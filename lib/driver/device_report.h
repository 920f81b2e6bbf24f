#pragma once

#include <string>

#include "divscale/divscale.hpp"
#include "driver/log.h"

namespace divscale::driver {

// Reads what `spirv-divscale-device report --json` wrote. Trusts the device only where the report shows that this
// library's very code ran there and was right. Throws an Error for a malformed or newer report.
void apply_device_report(const std::string& path, Options& options, Log& log);

}  // namespace divscale::driver
