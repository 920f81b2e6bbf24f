#pragma once

#include "divscale/divscale.hpp"
#include "runner/functions.h"
#include "support/expected.h"

namespace divscale::runner {

// A probe that knows the device's identity and float controls, and measures what the scope asks for and the enabled
// features allow. Fails for a device or a queue that cannot run one.
Expected<Probe> probe_for(const divscale_vulkan_device& device, const Functions& vk, const divscale_vulkan_scope& scope,
                          std::string_view stored);

}  // namespace divscale::runner
