#pragma once

#include "graph/builder.h"
#include "graph/limits.h"

namespace divscale::graph {

// Builds the graph of one function after another, in the same storage.
class FunctionGraph {
 public:
  FunctionGraph(const Module& module, const Survey& survey, const Callees& callees)
      : survey_(survey), graph_(module), memory_(graph_), builder_(survey, callees, graph_, memory_), flow_(graph_) {}

  // Calls visit(function, is_built) for each wanted function, except those already read in place at all their calls.
  // is_built is false for a function that exceeds the limits, or has a loop with two entries.
  template <typename Wanted, typename Visit>
  void for_each(Wanted wanted, Visit visit) {
    for (const size_t index : survey_.callers_first()) {
      const spirv::Function& function = graph_.module().functions()[index];
      const Summary& summary = survey_.summary(function);
      const bool is_read_at_calls = summary.is_inlinable && !builder_.has_unfollowed_call(function);
      if (function.has_body && wanted(function) && (summary.is_visible || !is_read_at_calls))
        visit(function, build(function));
    }
  }

  const Graph& graph() const { return graph_; }
  const ControlFlow& flow() const { return flow_; }

 private:
  bool build(const spirv::Function& function);

  const Survey& survey_;
  Graph graph_;
  Memory memory_;
  Builder builder_;
  ControlFlow flow_;
  Budget node_budget_{spare_nodes};
  Budget flow_budget_{spare_flow_steps};
};

}  // namespace divscale::graph
