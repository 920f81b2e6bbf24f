// Which f32 values have a NaN whose bits can be seen. Most NaNs end in a comparison or a clamp, which any NaN passes
// alike.
#pragma once

#include "graph/graph.h"
#include "ops/callees.h"

namespace divscale::facts {

// By node. False where every use of the value reads it as an f32, and learns only whether it is a NaN.
std::vector<bool> find_seen_nans(const graph::Graph& graph, const ops::Callees& callees);

}  // namespace divscale::facts
