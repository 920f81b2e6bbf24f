#pragma once

#include "graph/control_flow.h"

namespace divscale::graph {

// The lanes in which a value can affect the output: none, or at most those where up to two conditions hold.
class Demand {
 public:
  Demand() = default;
  static Demand always() { return when({}); }
  static Demand when(Literal condition) { return {condition, Literal()}; }

  explicit operator bool() const { return conditions_[0] != never(); }
  bool operator==(const Demand&) const = default;

  // The most recently added condition comes first. Either may be empty.
  const std::array<Literal, 2>& conditions() const { return conditions_; }

  // The lanes of this demand where a condition holds too.
  Demand narrowed(Literal condition) const {
    if (!condition || has(condition)) return *this;
    return has(condition.negated()) ? Demand() : Demand(condition, conditions_[0]);
  }

  // Keeps only the conditions for which keep(condition) is true.
  template <typename Keep>
  Demand widened(Keep keep) const {
    const Literal second = conditions_[1] && keep(conditions_[1]) ? conditions_[1] : Literal();
    return conditions_[0] && keep(conditions_[0]) ? Demand(conditions_[0], second) : Demand(second, {});
  }

  Demand joined(Demand other) const {
    return *this ? widened([&](Literal condition) { return other.has(condition); }) : other;
  }

 private:
  Demand(Literal first, Literal second) : conditions_{first, second} {}
  static Literal never() { return Literal().negated(); }
  bool has(Literal condition) const { return conditions_[0] == condition || conditions_[1] == condition; }

  std::array<Literal, 2> conditions_{never(), Literal()};
};

// What a node's demand asks of its operands, for any node but a Select.
inline Demand demand_on_operands(const Graph& graph, const ControlFlow& flow, const Node& node, Demand demand) {
  if (node.kind == Kind::Ballot) return Demand::always();  // other lanes read this one's bit
  if (node.kind != Kind::Phi || !flow.is_loop_header(node.block)) return demand;
  // The operands are from another iteration, where a condition computed inside the loop had another value.
  return demand.widened([&](Literal condition) {
    const BlockIndex block = graph[condition.node()].block;
    return block != node.block && flow.dominates(block, node.block);
  });
}

// Carries demands from nodes to their operands. A node's demand only grows, and does so at most three times.
class Demands {
 public:
  Demands(const Graph& graph, const ControlFlow& flow) : graph_(graph), flow_(flow) {}

  void clear() { demands_.assign(graph_.size(), Demand()); }
  Demand operator[](NodeIndex node) const { return demands_[node]; }

  void raise(NodeIndex node, Demand demand) {
    if (node == 0 || !demand) return;
    const Demand joined = demands_[node].joined(demand);
    if (joined == demands_[node]) return;
    demands_[node] = joined;
    waiting_.push_back(node);
  }

  // A node whose demand has grown since it was last returned; 0 once there is none.
  NodeIndex next() {
    if (waiting_.empty()) return 0;
    const NodeIndex node = waiting_.back();
    waiting_.pop_back();
    return node;
  }

  // The lanes that run a node.
  Demand where_run(NodeIndex node) const {
    const Edge* guard = flow_.guard(graph_[node].block);
    return guard != nullptr ? Demand::when(graph_.literal(guard->condition)) : Demand::always();
  }

  void pass_on(NodeIndex index) {
    const Node& node = graph_[index];
    const std::span<const NodeIndex> operands = graph_.operands(index);
    const Demand demand = demand_on_operands(graph_, flow_, node, demands_[index]);
    if (node.kind == Kind::Select) {
      const Literal condition = graph_.literal(operands[0]);
      if (!node.has(Node::Gated)) raise(operands[0], demand);
      raise(operands[1], demand.narrowed(condition));
      raise(operands[2], demand.narrowed(condition.negated()));
    } else {
      for (const NodeIndex operand : operands) raise(operand, demand);
    }
  }

  // Finds where each value counts in the function as it stands.
  void find_all() {
    clear();
    for (NodeIndex node = graph_.size(); node-- > 1;) {
      if (graph_[node].has(Node::Root | Node::Hazard)) raise(node, where_run(node));
      while (const NodeIndex grown = next()) pass_on(grown);
    }
  }

 private:
  const Graph& graph_;
  const ControlFlow& flow_;
  std::vector<Demand> demands_;
  std::vector<NodeIndex> waiting_;
};

}  // namespace divscale::graph
