#include "graph/function_graph.h"

#include "graph/numbering.h"

namespace divscale::graph {

bool FunctionGraph::build(const spirv::Function& function) {
  const bool is_built = builder_.build(function, node_budget_);
  flow_budget_.start_function(flow_steps_per_node * graph_.size());
  if (!is_built || !flow_.analyse(flow_budget_)) {
    builder_.leave_calls_unfollowed(function);
    return false;
  }
  gate_phis(graph_, flow_);
  memory_.connect_loads(flow_, flow_budget_);
  number_values(graph_, flow_);
  return true;
}

}  // namespace divscale::graph
