#pragma once

#include "graph/survey.h"
#include "passes/fusion/plan.h"

namespace divscale::passes::fusion {

// Where a step was read in place of a call that does nothing but forward to it, the call can become the exact operation
// itself, and the function's other callers are left alone.
//
// `operands` are nodes that the step takes, in the order of the rewrite's. On success they become the nodes of the
// call's arguments, and the rewrite applies to the call.
bool move_to_call(const Graph& graph, const Survey& survey, NodeIndex step, std::span<NodeIndex> operands,
                  Rewrite& rewrite);

}  // namespace divscale::passes::fusion
