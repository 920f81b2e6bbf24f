#pragma once

#include "graph/control_flow.h"

namespace divscale::graph {

// Something that happens to one cell of memory.
struct CellEvent {
  enum Kind : uint8_t {
    Own,    // a Load or Store of the cell
    Read,   // another node may read it
    Write,  // another node may read and write it
  };

  NodeIndex node = 0;
  Kind kind = Own;

  bool operator<(const CellEvent& other) const { return node != other.node ? node < other.node : kind < other.kind; }
};

// The budget cost of a touch or a phi, in flow steps. Each becomes a node.
inline constexpr size_t touch_cost = 4;

// Builds pruned SSA form for one cell at a time, in time that depends on the cell's events and not on the function's
// size. Phis belong on the iterated dominance frontier of the stores, and are made only when a load reaches them.
class ReachingStores {
 public:
  ReachingStores(Graph& graph, const ControlFlow& flow, Budget& budget)
      : graph_(graph), flow_(flow), budget_(budget), blocks_(graph.block_count) {}

  // The events are in the order of their nodes.
  void connect(std::span<const CellEvent> events);

  // Takes the cell to be read and written everywhere.
  void give_up(std::span<const CellEvent> events);

 private:
  struct Block {
    uint32_t cell = 0;  // the other fields are valid only for this cell
    NodeIndex last_store = 0;
    NodeIndex phi = 0;
    bool needs_phi = false;
  };

  // From this position in the dominator tree on, the nearest block that defines the cell.
  struct Span {
    uint32_t position;
    BlockIndex block;
  };
  static constexpr BlockIndex no_block = ~BlockIndex{0};

  Block& define(BlockIndex block);
  void connect_within_blocks(std::span<const CellEvent> events);
  bool connect_to_only_store();
  bool place_phis();
  void lay_out_spans();
  NodeIndex value_on_entry(BlockIndex block);
  NodeIndex value_on_exit(BlockIndex block);
  NodeIndex initial_value();
  NodeIndex phi(BlockIndex block);
  void fill_phi(NodeIndex phi);

  Graph& graph_;
  const ControlFlow& flow_;
  Budget& budget_;
  std::vector<Block> blocks_;
  uint32_t cell_ = 0;
  uint16_t words_ = 0;
  NodeIndex initial_value_ = 0;
  bool is_over_budget_ = false;
  std::vector<BlockIndex> defining_;
  std::vector<BlockIndex> enclosing_;
  std::vector<Span> spans_;
  std::vector<NodeIndex> waiting_loads_;
  std::vector<NodeIndex> waiting_phis_;
  std::vector<NodeIndex> no_operands_;
};

}  // namespace divscale::graph
