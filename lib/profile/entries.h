// What a profile has an entry for: each method of each operation that Vulkan does not promise to be right.
#pragma once

#include <vector>
#include "ops/variant.h"

namespace divscale::profile {

// An operation under a subnormal mode, as in "f32/add_flush".
std::string problem_name(ops::Variant variant);

// With the method, as in "f32/add_flush/native". All the code that trusts Fma shares one entry, "f32/trust-fma".
std::string entry_name(const ops::Variant& variant);

// The variants that stand for the entries of a width, those of one problem together and the cheapest first. Nothing is
// known of their operands, and any NaN will do. All that another variant adds to that is portable.
const std::vector<ops::Variant>& measured_variants(unsigned width);

// The same variant with AMD's NaNs, unless only float controls use its operation.
ops::Variant with_exact_nans(ops::Variant variant);

}  // namespace divscale::profile
