#pragma once

#include "graph/reaching_stores.h"

namespace divscale::graph {

using CellIndex = uint32_t;  // 0 stands for none

// What may read or write variables without naming them: a call, a return, a pointer of unknown origin.
struct SharedAccess {
  NodeIndex node = 0;
  bool writes = false;
  bool reaches_parameters = false;
  bool reaches_exposed = false;
  uint64_t privates = 0;  // see Survey::private_bit
  CellIndex except = 0;   // a variable
};

// Follows what Function and Private variables hold. A cell is a variable, or an element of a cell at a constant index.
// The builder reports accesses in the order of their nodes; connect_loads then gives each Load its value.
class Memory {
 public:
  explicit Memory(Graph& graph) : graph_(graph) {}

  void reset();

  CellIndex add_local(Id type, SiteIndex site) { return add_variable(type, {.site = site}); }
  CellIndex add_parameter(Id type) { return add_variable(type, {.is_parameter = true}); }
  CellIndex add_private(Id type, uint64_t bit) { return add_variable(type, {.private_bit = bit}); }
  CellIndex element(CellIndex cell, Word index, Id type);

  Id type(CellIndex cell) const { return cells_[cell].type; }
  CellIndex variable(CellIndex cell) const { return variable_of(cell).cell; }
  bool is_parameter(CellIndex cell) const { return variable_of(cell).is_parameter; }
  bool is_local_to(CellIndex cell, SiteIndex site) const { return variable_of(cell).site == site; }

  // Calls read in place may split the instructions of one label over blocks, through which control only goes forward.
  // A store is certain if every path through them passes it.
  void start_label() { first_settled_ = graph_.size(); }
  void load(CellIndex index, NodeIndex load);
  void store(CellIndex index, NodeIndex store, bool is_certain);

  // The node reads, and perhaps writes, any part of the cell's variable.
  void touch(CellIndex cell, NodeIndex node, bool writes);
  void touch(const SharedAccess& access);

  // A pointer into the variable may have been made that the builder cannot follow.
  void expose(CellIndex cell) { variables_[cells_[cell].variable].is_exposed = true; }

  void connect_loads(const ControlFlow& flow, Budget& budget);

 private:
  struct Access {
    NodeIndex node = 0;
    uint32_t previous = 0;  // in the same list
  };

  struct Variable {
    uint64_t private_bit = 0;
    SiteIndex site = 0;
    CellIndex cell = 0;
    NodeIndex last_touch = 0;
    uint32_t reads = 0;  // lists of touches, the latest first
    uint32_t writes = 0;
    bool is_parameter = false;
    bool is_exposed = false;

    bool is_shared() const { return private_bit != 0 || is_parameter || is_exposed; }
  };

  struct Cell {
    uint32_t variable = 0;
    Id type = 0;
    CellIndex parent = 0;
    Word index = 0;
    NodeIndex last_store = 0;
    uint32_t accesses = 0;  // a list of the loads that await a value, and of the stores that may give it
    bool last_store_is_certain = false;
    bool has_waiting_load = false;
  };

  CellIndex add_variable(Id type, Variable variable);
  const Variable& variable_of(CellIndex cell) const { return variables_[cells_[cell].variable]; }
  bool is_settled(const Cell& cell) const {
    return cell.last_store >= first_settled_ && cell.last_store > variables_[cell.variable].last_touch;
  }
  void prepend(uint32_t& list, NodeIndex node);
  bool add_touches(const Variable& variable, Budget& budget, std::vector<CellEvent>& events) const;

  Graph& graph_;
  std::vector<Variable> variables_;
  std::vector<Cell> cells_;
  std::vector<Access> accesses_;
  std::vector<SharedAccess> shared_;
  NodeIndex first_settled_ = 0;  // since then, no label has begun and nothing shared was touched
  IndexSet elements_;
};

}  // namespace divscale::graph
