#pragma once

#include <unordered_set>

#include "analysis/function_analysis.h"
#include "passes/fusion/exact_steps.h"
#include "passes/fusion/matcher.h"
#include "passes/fusion/removals.h"

namespace divscale::passes::fusion {

// The offsets of fixups in functions that are read in place of their calls.
using FixupSet = std::unordered_set<uint32_t>;

// Analyses each function that has markers, and decides what becomes of them.
class Planner {
 public:
  // The disputed fixups are left as they are in their functions.
  Planner(Context& context, const Survey& survey, const FixupSet& disputed);

  Plan plan();

  // After plan(): the fixups that it changes for one caller, though another needs them as they are.
  FixupSet disputes() const;

 private:
  void plan_function(const spirv::Function& function);
  void round_steps_as_markers(size_t first_rewrite);
  void give_up(const spirv::Function& function);
  void judge(const spirv::Function& function, NodeIndex fixup);
  Demand assumed_demand(NodeIndex fixup, ModeSet modes) const;
  bool fuse(const Division& division, Demand demand, const spirv::Function& function);
  void refuse(NodeIndex fixup, Mismatch mismatch);

  Context& context_;
  const Survey& survey_;
  const FixupSet& disputed_;
  FunctionAnalysis analysis_;
  const Graph& graph_ = analysis_.graph();
  const ControlFlow& flow_ = analysis_.flow();
  Demands& demands_ = analysis_.demands();
  std::vector<Fusion> fusions_;
  std::vector<FoundStep> steps_;
  Removals removals_;
  FixupSet changed_;
  FixupSet needed_;
  Plan plan_;
};

}  // namespace divscale::passes::fusion
