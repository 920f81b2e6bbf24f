#pragma once

#include "graph/demand.h"
#include "passes/fusion/plan.h"

namespace divscale::passes::fusion {

struct FmasStep {
  NodeIndex node;
  Demand demand;
};

// Arithmetic between a pre-scale and a div_fmas.
struct FoundStep {
  NodeIndex node;
  bool is_doubtful;  // it may just share a register with a step
};

// Finds the steps before each div_fmas, and notes in the plan those div_fmas whose operands may not be exact.
std::vector<FoundStep> find_unfused_steps(const Graph& graph, const ControlFlow& flow,
                                          std::span<const FmasStep> fmas_steps, Plan& plan);

}  // namespace divscale::passes::fusion
