#pragma once

#include <unordered_map>

#include "graph/lane_view.h"

namespace divscale::graph {

// Whether a node's result is made of bits of its operands, and those operands.
bool is_move(const Node& node);
std::span<const NodeIndex> inputs_of(const Graph& graph, NodeIndex index);

// Where the operands of some nodes may come from, word by word and in the lanes where they count. So neither what a
// register held under another mask nor a vector's other components are among their origins.
class Origins {
 public:
  enum class Reach : uint8_t {
    Computed,  // only through an instruction that is neither a move nor arithmetic
    Possibly,  // through a choice that the lanes do not decide, or operations on bits
    Surely,
  };

  struct Origin {
    NodeIndex node;
    uint32_t word;
    Demand demand;
    Reach reach;
  };

  // Whether the search goes on past arithmetic and whatever else computes, or only past moves.
  enum class Depth : uint8_t { Moves, All };

  Origins(const Graph& graph, const ControlFlow& flow, Depth depth) : graph_(graph), flow_(flow), depth_(depth) {}

  // Returns the index of the user's own entry.
  uint32_t add_user(NodeIndex user, std::span<const NodeIndex> operands, Demand demand);

  const std::vector<Origin>& all() const { return origins_; }
  const std::vector<NodeIndex>& sign_changes() const { return trail_.sign_changes; }  // on the way, in no order

  // Entry `from` flows into entry `to`. `alters` says whether more than its sign may change on the way.
  struct Link {
    uint32_t from;
    uint32_t to;
    bool alters;
  };
  const std::vector<Link>& links() const { return links_; }

  // `witnesses` has a node or 0 for each entry. Copies witnesses forward along the links, into entries that have none.
  std::vector<NodeIndex> spread(std::vector<NodeIndex> witnesses) const;

 private:
  static constexpr uint32_t any_word = ~uint32_t{0};

  Demand demand_on_input(const Origin& origin, size_t position) const;
  void expand(uint32_t index);
  void expand_choice(uint32_t index);
  void expand_loosely(uint32_t index);
  void follow_operands(uint32_t user, std::span<const NodeIndex> operands);
  void follow(uint32_t user, const LaneView& lanes, Origin operand);
  void link(Origin origin, uint32_t user, bool alters);
  std::vector<NodeIndex> read_by_call(NodeIndex call);

  const Graph& graph_;
  const ControlFlow& flow_;
  Depth depth_;
  std::vector<Origin> origins_;
  std::vector<Link> links_;
  Trail trail_;
  std::vector<uint32_t> waiting_;
  IndexSet indices_;                                                                   // by node and word
  std::optional<std::unordered_map<uint32_t, std::vector<NodeIndex>>> implied_loads_;  // by offset
};

}  // namespace divscale::graph
