#pragma once

#include <iosfwd>

#include "device/device.h"

namespace divscale::judge {

enum class ReportStyle { table, json };

// What the device declares, what it does, and the flags that suit it. docs/profiles.md has the format.
void report(device::Device& device, const device::ProbeScope& scope, ReportStyle style, std::ostream& out);

}  // namespace divscale::judge
