// divscale's steps as passes of SPIRV-Tools' optimizer. Link divscale::spirv-opt-pass.
#pragma once

#include <functional>
#include <spirv-tools/optimizer.hpp>

#include "divscale/divscale.hpp"

namespace divscale {

using ResultObserver = std::function<void(const Result&)>;

// A pass that runs one step. Register DIVSCALE_STEP_LOWER_DIV_SCALE before any pass that inlines, and
// DIVSCALE_STEP_LOWER_FLOAT_CONTROLS after the other steps. Diagnostics go to the optimizer's message consumer, unless
// an observer is given: it then sees the whole result, failed or not.
//
// At the fast level, with a profile, or with trust in Fma or IEEE 754, register no later pass that may rewrite
// arithmetic, and strip names only after the last step. This pass cannot see what follows it.
spvtools::Optimizer::PassToken create_pass(divscale_step step, Options options = {}, ResultObserver observer = {});

}  // namespace divscale
