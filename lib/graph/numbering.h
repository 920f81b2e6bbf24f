#pragma once

#include "graph/control_flow.h"

namespace divscale::graph {

// Fills Graph::numbers, so that nodes with the same value in every lane share one literal: copies, loads of what was
// stored, and the same integer or boolean operation on the same values.
void number_values(Graph& graph, const ControlFlow& flow);

}  // namespace divscale::graph
