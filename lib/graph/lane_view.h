#pragma once

#include "graph/demand.h"
#include "graph/limits.h"

namespace divscale::graph {

// One word of a value, as (a word of a node & keep) ^ flip. That covers a constant, and every way to negate a value
// or take its magnitude. Equal descriptions mean equal bits.
struct MaskedWord {
  NodeIndex node = 0;  // 0 for a constant
  uint32_t word = 0;
  Word keep = ~Word{0};
  Word flip = 0;

  bool operator==(const MaskedWord&) const = default;

  static MaskedWord constant(Word value) { return {0, 0, 0, value}; }
  bool is_constant() const { return keep == 0; }
  bool is_unchanged() const { return keep == ~Word{0} && flip == 0; }
};

// A float of 32 or 64 bits. The sign is in `high`; `low` is a constant 0 at 32 bits.
struct Value {
  MaskedWord low;
  MaskedWord high;

  bool operator==(const Value&) const = default;

  std::optional<uint64_t> constant(unsigned width) const {
    if (!low.is_constant() || !high.is_constant()) return std::nullopt;
    return width == 64 ? uint64_t{high.flip} << 32 | low.flip : high.flip;
  }
};

inline constexpr Word sign_bit = 0x80000000;
constexpr uint64_t one(unsigned width) { return width == 64 ? 0x3ff0000000000000 : 0x3f800000; }

// What a walk passed on the way to a word's origin.
struct Trail {
  std::vector<NodeIndex> sign_changes;
  Literal last_choice;  // the condition that picked the last Select's arm
};

// Traces a value back through copies, masks and selects, for the lanes in which some conditions hold.
class LaneView {
 public:
  // A view of any lane.
  explicit LaneView(const Graph& graph) : graph_(graph) {}

  // A view of the lanes of a demand.
  LaneView(const Graph& graph, Demand demand);

  // A view of the lanes that run a node and in which it counts.
  LaneView(const Graph& graph, const ControlFlow& flow, NodeIndex node, Demand demand);

  const Graph& graph() const { return graph_; }
  std::span<const Literal> assumptions() const { return {assumed_.data(), assumed_count_}; }
  std::optional<bool> holds(Literal condition) const;

  MaskedWord bits(NodeIndex node, uint32_t word, Trail* trail = nullptr) const;
  Value value(NodeIndex node, unsigned width) const {
    return width == 64 ? Value{bits(node, 0), bits(node, 1)} : Value{MaskedWord::constant(0), bits(node, 0)};
  }

 private:
  struct Walk {
    unsigned moves_left = most_moves;
    unsigned depth = 0;
    Trail* trail = nullptr;
  };

  void assume(Literal condition);
  void add_assumption(Literal condition);
  MaskedWord follow(MaskedWord bits, Walk& walk) const;
  bool move(MaskedWord& bits, Walk& walk) const;
  MaskedWord aside(NodeIndex operand, uint32_t word, Walk& walk) const;
  bool move_through_omod(MaskedWord& bits, Walk& walk) const;
  bool move_through_bitwise(MaskedWord& bits, Walk& walk) const;
  bool move_through_operator(MaskedWord& bits) const;

  const Graph& graph_;
  std::array<Literal, most_assumptions> assumed_{};
  size_t assumed_count_ = 0;
};

}  // namespace divscale::graph
