// Measured or trusted code is right only as the device's own compiler gets it.
#pragma once

#include <span>

#include "driver/plan.h"

namespace divscale::driver {

// Throws a UsageError if a report contradicts the trust, or if a stage may change such code after a step has written
// it.
void protect_device_code(std::span<const Stage> stages);

}  // namespace divscale::driver
