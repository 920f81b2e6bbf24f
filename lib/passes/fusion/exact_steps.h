#pragma once

#include "graph/survey.h"
#include "passes/fusion/liveness.h"
#include "passes/fusion/unfused_steps.h"

namespace divscale::passes::fusion {

// Plans the exact forms of the live native instructions that a marker's result depends on: the given steps, sign
// changes on the way into a marker or a step, and the packing of doubles on the way in or out.
void plan_exact_steps(const Graph& graph, const ControlFlow& flow, const Survey& survey, const Liveness& liveness,
                      const Demands& demands, std::span<const FoundStep> steps, Plan& plan);

}  // namespace divscale::passes::fusion
