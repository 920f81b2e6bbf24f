// The seeded operands that a probe runs on. All operations of a width share them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace divscale::probe {

// Three floats and an integer.
using Case = std::array<uint64_t, 4>;

// Multiples of this fill whole workgroups, rows of pixels and triangles. A compiler's rewrites show on fewer cases than
// hardware faults do, so the trials for them use only the first compiler_case_count cases.
inline constexpr uint32_t case_multiple = 192;
inline constexpr uint32_t boundary_case_count = 20 * case_multiple;
inline constexpr uint32_t compiler_case_count = 3 * case_multiple;

// f32 has more than boundary_case_count, for its roots and its conversions to halves.
std::vector<Case> boundary_cases(unsigned width);

}  // namespace divscale::probe
