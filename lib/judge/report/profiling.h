// Runs the library's probe on a device, as an emulator would.
#pragma once

#include "device/device.h"
#include "divscale/divscale.hpp"

namespace divscale::judge {

// For every width and stage that the device has.
divscale::Probe whole_probe(const device::Info& info);

// Compiles on every core.
void run_probe(device::Device& device, divscale::Probe& probe);

// Options with a profile of compute shaders alone, which is quick: of f32, and of f16 if that is wanted.
std::shared_ptr<const Options> profile_compute(device::Device& device, bool wants_halves);

}  // namespace divscale::judge
