// Runs the library's probe on a device, as an emulator would.
#pragma once

#include "device/device.h"
#include "divscale/divscale.hpp"

namespace divscale::judge {

// For every width and stage that the device has.
divscale::Probe whole_probe(const device::Info& info);

// Compiles on every core.
void run_probe(device::Device& device, divscale::Probe& probe);

// Options with a profile of f32 in compute shaders alone, which is quick.
std::shared_ptr<const Options> profile_singles(device::Device& device);

}  // namespace divscale::judge
