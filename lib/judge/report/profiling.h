#pragma once

#include "device/device.h"

namespace divscale::judge {

// Probes, with a bar on a terminal.
device::Probed run_probe(device::Device& device, const device::ProbeScope& scope);

// Options with a profile of compute shaders alone, which is quick: of f32, and of f16 if that is wanted.
std::shared_ptr<const Options> profile_compute(device::Device& device, bool wants_halves);

}  // namespace divscale::judge
