#pragma once

#include "analysis/builder.h"
#include "analysis/demand.h"
#include "analysis/limits.h"

namespace divscale::analysis {

// Answers, for one function after another: in a lane where this value counts, which value is it really?
class FunctionAnalysis {
 public:
  FunctionAnalysis(const Module& module, const Survey& survey, const Callees& callees)
      : graph_(module),
        memory_(graph_),
        builder_(survey, callees, graph_, memory_),
        flow_(graph_),
        demands_(graph_, flow_) {}

  // False past the limits, or for a loop with two ways in. Then none of the function's calls counts as followed.
  bool analyse(const spirv::Function& function);

  const Graph& graph() const { return graph_; }
  const ControlFlow& flow() const { return flow_; }
  Demands& demands() { return demands_; }

  // Whether some call of the function, in those analysed so far, was not read in place.
  bool has_unfollowed_call(const spirv::Function& function) const { return builder_.has_unfollowed_call(function); }

 private:
  Graph graph_;
  Memory memory_;
  Builder builder_;
  ControlFlow flow_;
  Demands demands_;
  Budget node_budget_{spare_nodes};
  Budget flow_budget_{spare_flow_steps};
};

}  // namespace divscale::analysis
