#pragma once
#include "analysis/common.h"

namespace divscale::analysis {

// How often each function is used, by its index. Beside calls, being an entry point or an export counts, and so does
// any mention from outside it in debug information or in an instruction whose operands we cannot tell apart.
std::vector<size_t> count_function_uses(const Module& module);

}  // namespace divscale::analysis
