#include "graph/reaching_stores.h"

namespace divscale::graph {

void ReachingStores::connect(std::span<const CellEvent> events) {
  ++cell_;
  initial_value_ = 0;
  is_over_budget_ = false;
  defining_.clear();
  waiting_loads_.clear();
  connect_within_blocks(events);
  if (waiting_loads_.empty() || connect_to_only_store()) return;
  if (place_phis()) {
    lay_out_spans();
    for (const NodeIndex load : waiting_loads_) graph_.set_operand(load, 0, value_on_entry(graph_[load].block));
    while (!waiting_phis_.empty()) {
      const NodeIndex next = waiting_phis_.back();
      waiting_phis_.pop_back();
      fill_phi(next);
    }
    if (!is_over_budget_) return;
  }
  give_up(events);
}

void ReachingStores::give_up(std::span<const CellEvent> events) {
  for (const CellEvent event : events) {
    if (event.kind != CellEvent::Own) continue;
    Node& node = graph_[event.node];
    node.flags |= Node::Root;
    if (node.kind == Kind::Load) node.kind = Kind::Opaque;
  }
}

ReachingStores::Block& ReachingStores::define(BlockIndex block) {
  if (blocks_[block].cell != cell_) {
    blocks_[block] = {.cell = cell_};
    defining_.push_back(block);
  }
  return blocks_[block];
}

void ReachingStores::connect_within_blocks(std::span<const CellEvent> events) {
  for (const CellEvent event : events) {
    const Node node = graph_[event.node];
    if (event.kind == CellEvent::Own) words_ = node.words;
    if (!flow_.is_reachable(node.block)) {
      give_up({&event, 1});
      continue;
    }
    if (event.kind == CellEvent::Own && node.kind == Kind::Store) {
      define(node.block).last_store = event.node;
      continue;
    }
    Node implied{
        .flags = static_cast<uint8_t>(node.flags & Node::MeetsMarker), .offset = node.offset, .block = node.block};
    NodeIndex load = event.node;
    if (event.kind != CellEvent::Own) {
      implied.kind = Kind::Load;
      load = graph_.add(implied, std::array<NodeIndex, 1>{});
      graph_[load].flags |= Node::Root;
    }
    if (blocks_[node.block].cell == cell_) {
      graph_.set_operand(load, 0, blocks_[node.block].last_store);
    } else {
      waiting_loads_.push_back(load);
    }
    if (event.kind == CellEvent::Write) {
      implied.kind = Kind::Overwritten;
      define(node.block).last_store = graph_.add(implied, {&load, 1});
    }
  }
}

// The usual case for a temporary.
bool ReachingStores::connect_to_only_store() {
  if (defining_.size() != 1) return false;
  const BlockIndex only = defining_.front();
  for (const NodeIndex load : waiting_loads_) {
    if (graph_[load].block == only || !flow_.dominates(only, graph_[load].block)) return false;
  }
  for (const NodeIndex load : waiting_loads_) graph_.set_operand(load, 0, blocks_[only].last_store);
  return true;
}

bool ReachingStores::place_phis() {
  for (size_t done = 0; done < defining_.size(); ++done) {  // NOLINT(modernize-loop-convert): the list grows
    const std::span<const BlockIndex> frontier = flow_.frontier(defining_[done]);
    if (!budget_.spend(frontier.size())) return false;
    for (const BlockIndex join : frontier) define(join).needs_phi = true;
  }
  return true;
}

void ReachingStores::lay_out_spans() {
  // The blocks with stores come first, and as a rule in order, as do those with phis.
  const auto is_earlier = [&](BlockIndex a, BlockIndex b) { return flow_.position(a) < flow_.position(b); };
  const auto rest = std::is_sorted_until(defining_.begin(), defining_.end(), is_earlier);
  if (!std::is_sorted(rest, defining_.end(), is_earlier)) std::sort(rest, defining_.end(), is_earlier);
  std::inplace_merge(defining_.begin(), rest, defining_.end(), is_earlier);
  spans_.assign(1, {0, no_block});
  const auto leave_blocks_before = [&](uint32_t position) {
    while (!enclosing_.empty() && flow_.end(enclosing_.back()) <= position) {
      const uint32_t end = flow_.end(enclosing_.back());
      enclosing_.pop_back();
      spans_.push_back({end, enclosing_.empty() ? no_block : enclosing_.back()});
    }
  };
  for (const BlockIndex block : defining_) {
    leave_blocks_before(flow_.position(block));
    enclosing_.push_back(block);
    spans_.push_back({flow_.position(block), block});
  }
  leave_blocks_before(flow_.end(0));
}

NodeIndex ReachingStores::value_on_entry(BlockIndex block) {
  if (blocks_[block].cell == cell_ && blocks_[block].needs_phi) return phi(block);
  return block == 0 ? initial_value() : value_on_exit(flow_.dominator(block));
}

NodeIndex ReachingStores::value_on_exit(BlockIndex block) {
  if (blocks_[block].cell != cell_) {
    const uint32_t position = flow_.position(block);
    block = std::prev(std::partition_point(spans_.begin(), spans_.end(), [&](Span span) {
              return span.position <= position;
            }))->block;
  }
  if (block == no_block) return initial_value();
  return blocks_[block].last_store != 0 ? blocks_[block].last_store : phi(block);
}

NodeIndex ReachingStores::initial_value() {
  if (initial_value_ == 0) initial_value_ = graph_.add({.words = words_});
  return initial_value_;
}

NodeIndex ReachingStores::phi(BlockIndex block) {
  NodeIndex& made = blocks_[block].phi;
  if (made != 0) return made;
  const size_t count = flow_.edges_into(block).size();
  is_over_budget_ = is_over_budget_ || !budget_.spend(touch_cost + count);
  if (is_over_budget_) return 0;
  no_operands_.resize(std::max<size_t>(count, 3));  // a Select has three
  made = graph_.add({.kind = Kind::Phi, .flags = Node::InMemory, .words = words_, .block = block}, no_operands_);
  waiting_phis_.push_back(made);
  return made;
}

void ReachingStores::fill_phi(NodeIndex phi) {
  const BlockIndex block = graph_[phi].block;
  if (const Gate gate = flow_.gate(block); gate.condition != 0) {
    graph_[phi].kind = Kind::Select;
    graph_[phi].flags |= Node::Gated;
    graph_.set_operand(phi, 0, gate.condition);
    graph_.set_operand(phi, 1, value_on_exit(gate.if_true));
    graph_.set_operand(phi, 2, value_on_exit(gate.if_false));
    return;
  }
  size_t position = 0;
  for (const uint32_t edge : flow_.edges_into(block)) {
    graph_.set_operand(phi, position++, value_on_exit(graph_.edges[edge].from));
  }
}

}  // namespace divscale::graph
