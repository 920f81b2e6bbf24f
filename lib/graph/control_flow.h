#pragma once

#include "graph/graph.h"
#include "graph/tables.h"

namespace divscale::graph {

// The two ways into a block, where one branch decides between them.
struct Gate {
  NodeIndex condition = 0;  // 0 where there is no such branch
  BlockIndex if_true = 0;
  BlockIndex if_false = 0;
};

// Dominators of a graph's blocks, and what follows from them. Blocks that the entry does not reach take no part.
class ControlFlow {
 public:
  explicit ControlFlow(const Graph& graph) : graph_(graph) {}

  // False if the budget runs out, or if a loop has two ways in, which SPIR-V does not allow in a shader.
  bool analyse(Budget& budget);

  bool is_reachable(BlockIndex block) const { return blocks_[block].order != unreached; }
  bool is_loop_header(BlockIndex block) const { return blocks_[block].is_loop_header; }
  BlockIndex dominator(BlockIndex block) const { return blocks_[block].dominator; }
  std::span<const BlockIndex> frontier(BlockIndex block) const { return frontiers_[block]; }
  std::span<const uint32_t> edges_into(BlockIndex block) const { return edges_into_[block]; }

  // A block dominates those whose positions lie from its own up to its end.
  uint32_t position(BlockIndex block) const { return blocks_[block].position; }
  uint32_t end(BlockIndex block) const { return blocks_[block].position + blocks_[block].size; }
  bool dominates(BlockIndex above, BlockIndex below) const {
    return position(below) - position(above) < blocks_[above].size;
  }

  // The nearest conditional edge that every path to the block takes; null without one.
  const Edge* guard(BlockIndex block) const {
    return blocks_[block].guard != 0 ? &graph_.edges[blocks_[block].guard - 1] : nullptr;
  }

  Gate gate(BlockIndex join) const;

 private:
  static constexpr uint32_t unreached = ~uint32_t{0};

  struct Block {
    uint32_t order = unreached;  // in reverse postorder
    BlockIndex dominator = 0;
    uint32_t position = unreached;
    uint32_t size = 0;
    uint32_t guard = 0;  // 1 + an edge's index
    bool is_loop_header = false;
  };

  void order_blocks();
  bool find_dominators(Budget& budget);
  void lay_out_tree();
  bool find_frontiers(Budget& budget);

  const Graph& graph_;
  std::vector<Block> blocks_;
  std::vector<BlockIndex> ordered_;
  Lists edges_from_;
  Lists edges_into_;  // from the latest block first
  Lists frontiers_;
};

// Turns each of the graph's phis that has a gate into a Select.
void gate_phis(Graph& graph, const ControlFlow& flow);

}  // namespace divscale::graph
