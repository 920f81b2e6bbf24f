#pragma once

#include <set>
#include <unordered_map>

#include "analysis/bound.h"
#include "analysis/places.h"

namespace divscale::analysis {

// The bounds of a function's values, as its instructions are visited in turn: through moves, variables and forward
// branches, but not around a loop. Integers have bounds too, as the floats that their bits would be, since emulators
// keep floats in integer registers.
class ValueBounds {
 public:
  ValueBounds(const Module& module, const Callees& callees, const Places& places, const spirv::Function& function);

  // What arithmetic gives is for the caller to say.
  void visit(Instruction instruction);
  void learn(Id value, const Bound& bound);

  Bound of(Id value) const;
  Bound of_argument(Id value_or_pointer) const;
  std::vector<Bound> of_operands(Instruction instruction) const;

 private:
  using Stored = std::map<Place, Bound>;  // a whole variable's bound also holds for each of its parts

  struct Entrance {
    uint32_t unseen_edges = 0;
    std::optional<Stored> stored;  // on all the edges seen
  };

  bool may_run_shader_code(Instruction instruction) const;
  void leave_block(spirv::Branch branch);
  void enter_block(Id label);
  Bound load(const Place& place) const;
  void store(const Place& place, const Bound& bound);
  Bound of_sign_change(Instruction bitwise) const;
  Bound of_move(Instruction instruction) const;

  const Module& module_;
  const Callees& callees_;
  const Places& places_;
  Id function_;
  std::unordered_map<Id, Bound> known_;
  Stored stored_;
  std::set<Place> followed_;  // across branches
  size_t most_followed_ = 0;
  std::unordered_map<Id, Entrance> entrances_;
};

}  // namespace divscale::analysis
