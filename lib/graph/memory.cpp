#include "graph/memory.h"

#include "support/hash.h"

namespace divscale::graph {

void Memory::reset() {
  variables_.clear();
  cells_.assign(1, Cell{});
  accesses_.assign(1, Access{});
  shared_.clear();
  first_settled_ = 0;
  elements_.clear();
}

CellIndex Memory::add_variable(Id type, Variable variable) {
  variable.cell = static_cast<CellIndex>(cells_.size());
  cells_.push_back({.variable = static_cast<uint32_t>(variables_.size()), .type = type});
  variables_.push_back(variable);
  return variable.cell;
}

CellIndex Memory::element(CellIndex cell, Word index, Id type) {
  const auto fresh = static_cast<CellIndex>(cells_.size());
  const CellIndex found = elements_.find_or_add(WordsHash()(std::array{cell, index}), fresh, [&](CellIndex other) {
    return cells_[other].parent == cell && cells_[other].index == index;
  });
  if (found == fresh)
    cells_.push_back({.variable = cells_[cell].variable, .type = type, .parent = cell, .index = index});
  return found;
}

void Memory::prepend(uint32_t& list, NodeIndex node) {
  accesses_.push_back({node, list});
  list = static_cast<uint32_t>(accesses_.size() - 1);
}

// Most loads follow their store closely, and get it at once.
void Memory::load(CellIndex index, NodeIndex load) {
  Cell& cell = cells_[index];
  if (is_settled(cell) && (cell.last_store_is_certain || graph_[cell.last_store].block == graph_[load].block)) {
    graph_.set_operand(load, 0, cell.last_store);
  } else {
    prepend(cell.accesses, load);
    cell.has_waiting_load = true;
  }
}

void Memory::store(CellIndex index, NodeIndex store, bool is_certain) {
  Cell& cell = cells_[index];
  const bool hides_last_store = is_settled(cell) && accesses_[cell.accesses].node == cell.last_store &&
                                graph_[cell.last_store].block == graph_[store].block;
  if (hides_last_store) {
    accesses_[cell.accesses].node = store;
  } else {
    prepend(cell.accesses, store);
  }
  cell.last_store = store;
  cell.last_store_is_certain = is_certain;
}

void Memory::touch(CellIndex cell, NodeIndex node, bool writes) {
  Variable& variable = variables_[cells_[cell].variable];
  prepend(writes ? variable.writes : variable.reads, node);
  variable.last_touch = node;
}

void Memory::touch(const SharedAccess& access) {
  shared_.push_back(access);
  first_settled_ = access.node + 1;
}

bool Memory::add_touches(const Variable& variable, Budget& budget, std::vector<CellEvent>& events) const {
  for (const auto& [list, kind] : {std::pair(variable.reads, CellEvent::Read), {variable.writes, CellEvent::Write}}) {
    for (uint32_t at = list; at != 0; at = accesses_[at].previous) {
      if (!budget.spend(touch_cost)) return false;
      events.push_back({accesses_[at].node, kind});
    }
  }
  if (!variable.is_shared()) return true;
  if (!budget.spend(shared_.size())) return false;
  for (const SharedAccess& access : shared_) {
    const bool reaches = (access.privates & variable.private_bit) != 0 ||
                         (access.reaches_parameters && variable.is_parameter) ||
                         (access.reaches_exposed && variable.is_exposed);
    if (!reaches || access.except == variable.cell) continue;
    if (!budget.spend(touch_cost)) return false;
    events.push_back({access.node, access.writes ? CellEvent::Write : CellEvent::Read});
  }
  return true;
}

void Memory::connect_loads(const ControlFlow& flow, Budget& budget) {
  ReachingStores reaching(graph_, flow, budget);
  std::vector<CellEvent> events;
  for (const Cell& cell : cells_) {
    if (cell.accesses == 0) continue;
    const Variable& variable = variables_[cell.variable];
    if (!cell.has_waiting_load && variable.last_touch == 0 && !variable.is_shared()) continue;
    events.clear();
    for (uint32_t at = cell.accesses; at != 0; at = accesses_[at].previous) {
      events.push_back({accesses_[at].node, CellEvent::Own});
    }
    std::reverse(events.begin(), events.end());
    const size_t own_count = events.size();
    if (!add_touches(variable, budget, events)) {
      reaching.give_up(events);
      continue;
    }
    if (events.size() != own_count) std::sort(events.begin(), events.end());
    reaching.connect(events);
  }
}

}  // namespace divscale::graph
