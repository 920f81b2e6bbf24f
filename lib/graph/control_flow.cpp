#include "graph/control_flow.h"

namespace divscale::graph {

bool ControlFlow::analyse(Budget& budget) {
  const std::vector<Edge>& edges = graph_.edges;
  blocks_.assign(graph_.block_count, Block{});
  edges_from_.assign(blocks_.size(), [&](auto add) {
    for (uint32_t edge = 0; edge < edges.size(); ++edge) add(edges[edge].from, edge);
  });
  order_blocks();
  edges_into_.assign(blocks_.size(), [&](auto add) {
    for (size_t order = ordered_.size(); order-- > 0;) {
      for (const uint32_t edge : edges_from_[ordered_[order]]) add(edges[edge].to, edge);
    }
  });
  if (!edges_into(0).empty() || !find_dominators(budget)) return false;
  lay_out_tree();
  return find_frontiers(budget);
}

void ControlFlow::order_blocks() {
  ordered_.clear();
  std::vector<std::pair<BlockIndex, uint32_t>> path{{0, 0}};  // each with the number of its edges already taken
  blocks_[0].order = 0;
  while (!path.empty()) {
    const auto [block, taken] = path.back();
    const std::span<const uint32_t> edges = edges_from_[block];
    if (taken == edges.size()) {
      ordered_.push_back(block);
      path.pop_back();
      continue;
    }
    ++path.back().second;
    const BlockIndex next = graph_.edges[edges[edges.size() - 1 - taken]].to;
    if (is_reachable(next)) continue;
    blocks_[next].order = 0;
    path.emplace_back(next, 0);
  }
  std::reverse(ordered_.begin(), ordered_.end());
  for (uint32_t order = 0; order < ordered_.size(); ++order) blocks_[ordered_[order]].order = order;
}

// Cooper, Harvey and Kennedy's algorithm. Where loops have one way in, a single round that skips back edges will do.
bool ControlFlow::find_dominators(Budget& budget) {
  for (const BlockIndex index : std::span(ordered_).subspan(1)) {
    Block& block = blocks_[index];
    BlockIndex common = index;
    size_t steps = 0;
    for (const uint32_t edge : edges_into(index)) {
      BlockIndex other = graph_.edges[edge].from;
      if (blocks_[other].order >= block.order) {
        block.is_loop_header = true;
        continue;
      }
      if (common == index) common = other;
      while (common != other) {
        BlockIndex& later = blocks_[common].order > blocks_[other].order ? common : other;
        later = dominator(later);
        if (++steps > budget.left()) return false;
      }
    }
    budget.spend(steps);
    block.dominator = common;
    const std::span<const uint32_t> edges = edges_into(index);
    block.guard = edges.size() == 1 && graph_.edges[edges[0]].condition ? edges[0] + 1 : blocks_[common].guard;
  }
  return true;
}

void ControlFlow::lay_out_tree() {
  for (size_t order = ordered_.size(); order-- > 0;) {
    Block& block = blocks_[ordered_[order]];
    ++block.size;
    if (order != 0) blocks_[block.dominator].size += block.size;
  }
  std::vector<uint32_t> next_child(blocks_.size());
  for (const BlockIndex index : ordered_) {
    Block& block = blocks_[index];
    block.position = next_child[block.dominator];
    next_child[block.dominator] += block.size;
    next_child[index] = block.position + 1;
  }
}

bool ControlFlow::find_frontiers(Budget& budget) {
  std::vector<std::pair<BlockIndex, BlockIndex>> found;
  std::vector<BlockIndex> latest(blocks_.size());
  for (const BlockIndex join : ordered_) {
    for (const uint32_t edge : edges_into(join)) {
      BlockIndex block = graph_.edges[edge].from;
      if (blocks_[block].order >= blocks_[join].order && !dominates(join, block)) return false;
      for (; block != dominator(join) && latest[block] != join; block = dominator(block)) {
        if (!budget.spend(2)) return false;
        latest[block] = join;
        found.emplace_back(block, join);
      }
    }
  }
  frontiers_.assign(blocks_.size(), [&](auto add) {
    for (const auto& [block, join] : found) add(block, join);
  });
  return true;
}

Gate ControlFlow::gate(BlockIndex join) const {
  const std::span<const uint32_t> arrivals = edges_into(join);
  const std::span<const uint32_t> departures = edges_from_[dominator(join)];
  if (arrivals.size() != 2 || departures.size() != 2 || is_loop_header(join)) return {};
  const Literal condition = graph_.edges[departures[0]].condition;
  if (!condition) return {};

  const auto leads_to = [&](uint32_t departure, uint32_t arrival) {
    const BlockIndex arm = graph_.edges[departure].to;
    return departure == arrival || (edges_into(arm).size() == 1 && dominates(arm, graph_.edges[arrival].from));
  };
  for (const size_t first : {0U, 1U}) {
    if (leads_to(departures[0], arrivals[first]) && leads_to(departures[1], arrivals[1 - first])) {
      return {condition.node(), graph_.edges[arrivals[first]].from, graph_.edges[arrivals[1 - first]].from};
    }
  }
  return {};
}

void gate_phis(Graph& graph, const ControlFlow& flow) {
  for (const NodeIndex phi : graph.phis) {
    const Gate gate = flow.gate(graph[phi].block);
    const size_t count = graph.operands(phi).size();  // one more than it has sources
    if (gate.condition == 0 || count < 3) continue;
    std::array<NodeIndex, 3> select{gate.condition, 0, 0};
    for (size_t i = 0; i + 1 < count; ++i) {
      const BlockIndex source = graph.phi_sources[graph[phi].data + i];
      if (source == gate.if_true) select[1] = graph.operand(phi, i);
      if (source == gate.if_false) select[2] = graph.operand(phi, i);
    }
    for (size_t i = 0; i < count; ++i) graph.set_operand(phi, i, i < select.size() ? select[i] : 0);
    graph[phi].kind = Kind::Select;
    graph[phi].flags |= Node::Gated;
  }
}

}  // namespace divscale::graph
