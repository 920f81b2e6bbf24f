#pragma once

#include <cstdint>
#include <vector>

namespace divscale::probe {

// Every f32 in [1, 4) whose reciprocal, root or reciprocal root lies within 2^-17 of a last place from a midpoint. A
// corrected estimate that Vulkan permits errs by less, so on any other significand it rounds correctly.
const std::vector<uint32_t>& hard_roots();

}  // namespace divscale::probe
