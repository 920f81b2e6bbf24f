#pragma once

#include <valarray>

#include "graph/demand.h"

namespace divscale::passes::fusion {

using namespace graph;

// A fixup that becomes a division.
struct Fusion {
  NodeIndex fixup = 0;
  std::array<NodeIndex, 2> operands{};  // n and d
  Demand demand;
  bool replaces_site = false;  // else the fixup changes inside a function that is still called
};

// Finds the instructions that only the fused sequences needed.
class Liveness {
 public:
  // The fusions are in the order of their fixups. Without any, all is live.
  Liveness(const Graph& graph, Demands& demands, std::span<const NodeIndex> fixups, std::span<const Fusion> fusions);

  // Whether a node still runs, or for one that has no site, may still matter.
  bool is_live(NodeIndex node) const { return graph_[node].site == 0 || kept_[graph_[node].site]; }
  const Fusion* fusion_at(NodeIndex fixup) const;

  bool is_kept(SiteIndex site) const { return kept_[site]; }
  bool stays_as_it_is(SiteIndex site) const { return kept_[site] && !replaced_[site]; }

 private:
  using Flags = std::valarray<bool>;  // a byte each, which is faster to index than a vector of bools

  void keep_what_is_needed(std::span<const NodeIndex> fixups);
  void drain();
  void keep(SiteIndex site);
  void keep_store(NodeIndex node);
  bool has_step(SiteIndex site) const;
  bool is_idle(NodeIndex node) const;
  void keep_what_was_idle(const Flags& was_needed);

  const Graph& graph_;
  Demands& demands_;
  std::span<const Fusion> fusions_;
  Flags kept_;      // by site
  Flags replaced_;  // by site
  Flags read_;      // by node: stores and phis that a kept load reads
  std::vector<NodeIndex> waiting_stores_;
};

}  // namespace divscale::passes::fusion
