#pragma once

#include "passes/fusion/liveness.h"
#include "passes/fusion/plan.h"
#include "passes/fusion/survey.h"

namespace divscale::passes::fusion {

struct FmasStep {
  NodeIndex node;
  Demand demand;  // before any fusion
};

// Plans the exact forms of the live native instructions that a marker's result depends on: arithmetic between a
// pre-scale and a div_fmas, sign changes on the way into a marker, and the packing of doubles on the way in or out.
void plan_exact_steps(const Graph& graph, const Survey& survey, const Liveness& liveness,
                      std::span<const FmasStep> fmas_steps, Demands& demands, Plan& plan);

}  // namespace divscale::passes::fusion
