// The seeded operands that a probe runs on. All operations of a width share them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace divscale::probe {

// Three floats and an integer.
using Case = std::array<uint64_t, 4>;

// Whole workgroups, rows of pixels, and triangles. A compiler's rules show on fewer cases than the hardware's do, so
// those trials take only the first.
inline constexpr uint32_t boundary_case_count = 20 * 192;
inline constexpr uint32_t compiler_case_count = 3 * 192;

std::vector<Case> boundary_cases(unsigned width);

}  // namespace divscale::probe
