#pragma once

#include <unordered_set>

#include "graph/function_graph.h"
#include "passes/fusion/exact_steps.h"
#include "passes/fusion/matcher.h"
#include "passes/fusion/removals.h"

namespace divscale::passes::fusion {

// The offsets of fixups in functions that are read in place of their calls.
using FixupSet = std::unordered_set<uint32_t>;

// Decides what becomes of the divisions in one function after another.
class Planner {
 public:
  // The disputed fixups are left as they are in their functions.
  Planner(Context& context, const Survey& survey, const FunctionGraph& functions, const FixupSet& disputed, Plan& plan);

  // plan_function() needs the function's graph. give_up() is for a function that has none.
  void plan_function(const spirv::Function& function);
  void give_up(const spirv::Function& function);

  // These queries refer to the function that was planned last.
  bool is_fused(NodeIndex node) const { return liveness_ && liveness_->fusion_at(node) != nullptr; }
  std::span<const FoundStep> steps() const { return steps_; }
  bool is_live(NodeIndex node) const { return !liveness_ || liveness_->is_live(node); }

  // At the end: the fixups that the plan changes for one caller, though another needs them as they are.
  FixupSet disputes() const;

 private:
  bool has_work(const spirv::Function& function) const;
  void round_steps_as_markers(size_t first_rewrite);
  void judge(const spirv::Function& function, NodeIndex fixup);
  Demand assumed_demand(NodeIndex fixup, ModeSet modes) const;
  bool fuse(const Division& division, Demand demand, const spirv::Function& function);
  void refuse(NodeIndex fixup, Mismatch mismatch);

  Context& context_;
  const Survey& survey_;
  const FixupSet& disputed_;
  const Graph& graph_;
  const ControlFlow& flow_;
  Demands demands_{graph_, flow_};
  std::optional<Liveness> liveness_;
  std::vector<Fusion> fusions_;
  std::vector<FoundStep> steps_;
  Removals removals_;
  FixupSet changed_;
  FixupSet needed_;
  Plan& plan_;
};

}  // namespace divscale::passes::fusion
