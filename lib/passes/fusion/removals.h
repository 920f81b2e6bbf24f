#pragma once

#include "passes/fusion/liveness.h"
#include "passes/fusion/plan.h"

namespace divscale::passes::fusion {

// Plans the removal of what Liveness does not keep, and of the variables that nothing mentions after that.
class Removals {
 public:
  explicit Removals(const Graph& graph) : graph_(graph), mentions_(graph.module().id_limit()) {}

  // The plan's rewrites from the given one on must be this function's fusions.
  void plan(const spirv::Function& function, const Liveness& liveness, size_t first_rewrite, Plan& plan);

 private:
  enum Mention : uint8_t { ByKept = 1, ByRemoved = 2 };

  Instruction instruction(SiteIndex site) const { return graph_.instruction_at(graph_.sites[site].offset); }
  Op type_of(Instruction instruction) const { return graph_.module().definition(instruction.type()).opcode(); }
  void mention(std::span<const Id> ids, Mention by);
  void find_mentions(const spirv::Function& function, const Liveness& liveness);
  bool stays_as_address(Instruction instruction) const;
  void remove(Instruction instruction, Plan& plan) const;

  const Graph& graph_;
  std::vector<uint8_t> mentions_;  // by id
};

}  // namespace divscale::passes::fusion
