#pragma once

#include <unordered_map>

#include "analysis/places.h"
#include "ops/sight.h"

namespace divscale::analysis {

// What a driver may see of each operation's operands, once it has inlined, unrolled and folded all that it can. A value
// counts as a constant if it is one on any path: through variables, branches, loops, calls and arithmetic.
class VisibleConstants {
 public:
  VisibleConstants(const Module& module, const Callees& callees);

  // Of a call of a marker or a helper, or of a native instruction.
  ops::Sights at(Instruction site, Operation operation, unsigned width) const;

 private:
  // An id, or past the ids a place where values meet. A variable's own id stands for all that is ever stored in it, and
  // a function's for all that it returns.
  using Node = uint32_t;
  using Kinds = uint32_t;  // of constant, as Sights in one byte for each width that the bits may be taken at
  using Stored = std::map<Place, Node>;

  struct Edge {
    enum class Kind : uint8_t {
      Move,
      Operand,  // the result is a constant if all are
      Factor,   // of integers: also if this one is zero
    };
    Node from;
    Node to;
    Kind kind = Kind::Move;
  };

  struct Site {
    Operation operation;
    std::array<Node, ops::most_operands> operands;
  };

  struct Entrance {
    bool has_late_edges = false;  // from blocks that are laid out after it
    bool is_entered = false;
    std::optional<Stored> stored;
  };

  void visit_global(Instruction instruction);
  void visit(const spirv::Function& function);
  void visit(const spirv::Function& function, Instruction instruction);
  void visit_call(spirv::Call call);
  void visit_value(Instruction instruction);
  void compute(Instruction instruction, std::optional<Operation> operation);
  void leave_block(spirv::Branch branch);
  void enter_block(Id label);
  Node load(Id pointer);
  void store(Id pointer, Node value);
  Node read(Id value_or_pointer);
  Node node_of(Id id) const { return id < aliases_.size() ? aliases_[id] : 0; }
  Node meeting_of(std::initializer_list<Node> values);
  void spread();
  bool starts_with_zero(const Site& site) const;
  Kinds kinds_of_result(Node result) const;
  Kinds kinds_along(const Edge& edge) const;

  const Module& module_;
  const Callees& callees_;
  Places places_;
  std::vector<Node> aliases_;     // by id: copies and sign changes are the value that they come from
  std::vector<Kinds> kinds_;      // by node
  std::vector<uint32_t> unseen_;  // by id: operands that are not yet found to be constants
  std::vector<Edge> edges_;
  std::unordered_map<Id, Site> sites_;

  // Of the current function.
  Stored stored_;
  std::unordered_map<Id, Entrance> entrances_;
  size_t copies_left_ = 0;
};

}  // namespace divscale::analysis
