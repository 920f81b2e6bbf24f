// The `program` rows of `verify`. A driver's compiler rewrites across instructions, so code that is right for one
// marker may be wrong among others.
#pragma once

#include "judge/checks/check.h"

namespace divscale::judge {

// Of random programs. The listed ones are sampled in proportion, until from the second number on all of them run.
constexpr uint64_t usual_programs = 100;
constexpr uint64_t programs_for_all_listed = 2000;

// The rows run the code of --fast, or else what a report picks, or else the portable and the trusting code.
std::vector<Check> program_checks(uint64_t count, uint64_t seed, const Report& report, bool fast = false);

}  // namespace divscale::judge
