#include "passes/fusion/liveness.h"

#include <numeric>

namespace divscale::passes::fusion {
namespace {

class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  uint32_t find(uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void unite(uint32_t a, uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace

Liveness::Liveness(const Graph& graph, Demands& demands, std::span<const NodeIndex> fixups,
                   std::span<const Fusion> fusions)
    : graph_(graph),
      demands_(demands),
      fusions_(fusions),
      kept_(fusions.empty(), graph.sites.size()),
      replaced_(graph.sites.size()) {
  if (fusions.empty()) return;
  read_.resize(graph.size());
  for (const Fusion& fusion : fusions) replaced_[graph[fusion.fixup].site] = fusion.replaces_site;

  Flags was_needed(graph.size());
  for (NodeIndex node = 1; node < graph.size(); ++node) {
    was_needed[node] = demands[node] || graph[node].is(ops::div_scale) || graph[node].is(ops::div_scale_vcc);
  }
  keep_what_is_needed(fixups);
  keep_what_was_idle(was_needed);
}

const Fusion* Liveness::fusion_at(NodeIndex fixup) const {
  if (!graph_[fixup].is(ops::div_fixup)) return nullptr;
  const auto found =
      std::partition_point(fusions_.begin(), fusions_.end(), [&](const Fusion& other) { return other.fixup < fixup; });
  return found != fusions_.end() && found->fixup == fixup ? &*found : nullptr;
}

// Every fixup stays, used or not, so that the statistics describe the output.
void Liveness::keep_what_is_needed(std::span<const NodeIndex> fixups) {
  std::vector<Demand> fixup_demands;
  for (const NodeIndex fixup : fixups) {
    const Fusion* fusion = fusion_at(fixup);
    fixup_demands.push_back(fusion != nullptr ? fusion->demand : demands_[fixup]);
  }
  demands_.clear();
  for (size_t i = 0; i < fixup_demands.size(); ++i) {
    demands_.raise(fixups[i], fixup_demands[i] ? fixup_demands[i] : Demand::always());
    drain();
  }
  for (NodeIndex node = graph_.size(); node-- > 1;) {
    if (!graph_[node].has(Node::Root)) continue;
    demands_.raise(node, demands_.where_run(node));
    drain();
  }
}

void Liveness::drain() {
  for (;;) {
    if (const NodeIndex node = demands_.next()) {
      if (graph_[node].site != 0) keep(graph_[node].site);
      if (const Fusion* fusion = fusion_at(node)) {
        for (const NodeIndex operand : fusion->operands) demands_.raise(operand, demands_[node]);
      } else {
        demands_.pass_on(node);
      }
    } else if (!waiting_stores_.empty()) {
      const NodeIndex store = waiting_stores_.back();
      waiting_stores_.pop_back();
      keep_store(store);
    } else {
      return;
    }
  }
}

// A kept instruction runs in every lane, whether its result counts there or not. So its addresses and branches must
// be right, and what it loads must have been stored, if only as a zero.
void Liveness::keep(SiteIndex site) {
  if (kept_[site]) return;
  kept_[site] = true;
  graph_.for_each_in_site(site, [&](NodeIndex index) {
    const Node& node = graph_[index];
    if (replaced_[site]) return;
    if (node.has(Node::Hazard) || node.kind == Kind::Address) demands_.raise(index, Demand::always());
    if (node.kind == Kind::Load || node.kind == Kind::Store) demands_.raise(graph_.operand(index, 1), Demand::always());
    if (node.kind == Kind::Load) waiting_stores_.push_back(graph_.operand(index, 0));
  });
}

void Liveness::keep_store(NodeIndex node) {
  if (read_[node]) return;
  read_[node] = true;
  if (graph_[node].has(Node::InMemory)) {
    const std::span<const NodeIndex> values = graph_.operands(node).subspan(graph_[node].has(Node::Gated) ? 1 : 0);
    waiting_stores_.insert(waiting_stores_.end(), values.begin(), values.end());
  } else if (const SiteIndex site = graph_[node].site; site != 0 && !kept_[site] && !has_step(site)) {
    keep(site);  // but not a call that would compute a step only to store it
  }
}

bool Liveness::has_step(SiteIndex site) const {
  bool found = false;
  graph_.for_each_in_site(site, [&](NodeIndex node) { found |= graph_[node].kind == Kind::Operation; });
  return found;
}

bool Liveness::is_idle(NodeIndex node) const {
  return graph_[node].site != 0 ? !kept_[graph_[node].site] : graph_[node].has(Node::InMemory) && !read_[node];
}

// Keeps code that was already dead and is unrelated to a division, since removing it is not this pass's job.
void Liveness::keep_what_was_idle(const Flags& was_needed) {
  const auto site_count = static_cast<uint32_t>(graph_.sites.size());
  const auto member = [&](NodeIndex node) {
    return graph_[node].site != 0 ? graph_[node].site : site_count + (node - graph_.sites_end);
  };
  DisjointSets sets(site_count + (graph_.size() - graph_.sites_end));
  for (NodeIndex node = 1; node < graph_.size(); ++node) {
    if (!is_idle(node)) continue;
    if (was_needed[node]) sets.unite(0, member(node));
    for (const NodeIndex operand : graph_.operands(node)) {
      if ((!was_needed[node] || !was_needed[operand]) && is_idle(operand)) sets.unite(member(node), member(operand));
    }
  }
  for (SiteIndex site = 1; site < site_count; ++site) {
    if (sets.find(site) != 0) keep(site);
  }
  drain();
}

}  // namespace divscale::passes::fusion
