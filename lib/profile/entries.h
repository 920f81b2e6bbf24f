// What a profile has an entry for: each method of each operation that Vulkan does not promise to be right.
#pragma once

#include <vector>
#include "ops/variant.h"

namespace divscale::profile {

// Names a problem, which is an operation at a width under a subnormal mode, as in "f32/add_flush".
std::string problem_name(ops::Variant variant);

// With the method, as in "f32/add_flush/native". All the code that trusts Fma shares one entry, "f32/trust-fma".
std::string entry_name(const ops::Variant& variant);

// The variants that a probe measures with the floats of a width, grouped by problem with the cheapest first. They know
// nothing of their operands and accept any NaN. Other variants add only portable code to them.
const std::vector<ops::Variant>& measured_variants(unsigned width);

// The same variant with AMD's NaNs, unless only float controls use its operation.
ops::Variant with_exact_nans(ops::Variant variant);

}  // namespace divscale::profile
