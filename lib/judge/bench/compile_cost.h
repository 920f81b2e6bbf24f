// What a shader costs a driver to compile.
#pragma once

#include "device/device.h"
#include "judge/program.h"

namespace divscale::judge {

// A module's first entry point once every call is inlined, as drivers do. Calls, loads, stores and bitcasts do not
// count, since most of them vanish.
struct InlinedSize {
  uint64_t instructions = 0;
  uint64_t blocks = 0;
};
InlinedSize inlined_size(const Words& module);

// For the drivers that take it from the environment. Call before a device is opened.
void turn_shader_caches_off();

// The processor time that a driver takes to compile a loop whose rounds are specialization constant 0: the least of
// three tries, or of fewer once they have taken a second.
double compile_seconds(device::Device& device, const Words& module);

}  // namespace divscale::judge
