#pragma once

#include "graph/memory.h"
#include "graph/survey.h"

namespace divscale::graph {

// Turns a function's instructions into a graph, in one pass. Passes use it through FunctionGraph.
//
//        OpStore %v %a                     1: Store(a, v)
//   %x = OpLoad %float %v                  2: Load(1, v)          Memory finds the store, now or later
//   %y = OpFunctionCall %negate %x         3: Negate(2)           a small callee is read in place of its call,
//                                          4: Copy(3)             and its nodes belong to the call's site
class Builder {
 public:
  Builder(const Survey& survey, const Callees& callees, Graph& graph, Memory& memory);

  // False if the function needs more nodes than the budget has.
  bool build(const spirv::Function& function, Budget& budget);

  // Whether some call of the function was not read in place.
  bool has_unfollowed_call(const spirv::Function& function) const { return unfollowed_[module_.index_of(function)]; }
  void leave_calls_unfollowed(const spirv::Function& caller);

 private:
  // The sizes of the Builder's lists on entry to a function, which close() restores.
  struct Frame {
    size_t ids;
    size_t labels;
    size_t jumps;
    size_t phis;
  };

  // A call read in place may split a label's instructions over several blocks.
  struct Label {
    BlockIndex first;
    BlockIndex last;
  };
  static constexpr uint32_t label_bit = uint32_t{1} << 31;

  struct Return {
    BlockIndex block;
    NodeIndex value;
  };

  struct Pointer {
    enum class Part : uint8_t { Whole, Component, DynamicComponent, Anywhere };

    CellIndex cell = 0;
    Part part = Part::Whole;
    uint32_t index = 0;  // a Component's first word, or the node of a dynamic index
  };

  // Nodes and ids.
  NodeIndex add(Kind kind, unsigned words, std::span<const NodeIndex> operands, uint32_t data = 0, unsigned flags = 0);
  NodeIndex add(Kind kind, unsigned words, std::initializer_list<NodeIndex> operands, uint32_t data = 0,
                unsigned flags = 0) {
    return add(kind, words, std::span(operands.begin(), operands.end()), data, flags);
  }
  void bind(Id id, NodeIndex node);
  NodeIndex known(Id id) const { return id < nodes_.size() && nodes_[id] < label_bit ? nodes_[id] : 0; }
  Label* find_label(Id id);
  NodeIndex value(Id id) { return known(id) != 0 ? known(id) : first_use(id); }
  NodeIndex first_use(Id id);
  NodeIndex add_global(Instruction definition);
  NodeIndex add_constant(Instruction constant);
  unsigned words_of(Id type) const { return survey_.layout(type).words; }

  // builder.cpp: control flow.
  bool read_body(const spirv::Function& function, size_t first_argument);
  void read(Instruction instruction);
  void start_block(Id label);
  void jump(Id label, Literal condition = {});
  void read_branch(spirv::Branch branch);
  void read_return(Instruction instruction);
  void read_phi(spirv::Phi phi);
  void close(const Frame& frame);

  // builder_calls.cpp.
  void read_call(spirv::Call call);
  bool read_operation_call(spirv::Call call, const Callee& callee);
  void read_in_place(spirv::Call call, const spirv::Function& callee);
  NodeIndex join_returns(size_t first, unsigned words);
  NodeIndex argument_value(Id argument);

  // builder_values.cpp. Except for read_value, the read functions return 0 for what they do not model.
  NodeIndex read_value(Instruction instruction);
  NodeIndex read_modelled(Instruction instruction, Layout layout);
  NodeIndex read_native(Instruction instruction, Layout layout, Operation operation);
  NodeIndex read_operator(Instruction instruction, Layout layout, unsigned flags = 0);
  NodeIndex read_select(spirv::Select select, Layout layout);
  NodeIndex read_extract(spirv::CompositeExtract extract, Layout layout);
  NodeIndex read_insert(spirv::CompositeInsert insert, Layout layout);
  NodeIndex read_construct(Instruction construct, Layout layout);
  NodeIndex read_shuffle(spirv::Shuffle shuffle, Layout layout);
  std::span<const NodeIndex> values(std::span<const Id> ids);

  // builder_pointers.cpp: variables, loads and stores.
  NodeIndex add_address(Pointer pointer, std::span<const NodeIndex> operands = {}, unsigned flags = 0);
  NodeIndex read_parameter(Instruction parameter);
  void read_variable(spirv::Variable variable);
  void read_access_chain(spirv::AccessChain chain);
  Pointer step_into(Pointer pointer, NodeIndex index);
  std::optional<Word> constant_index(NodeIndex index) const;
  bool is_cell(NodeIndex address) const;
  NodeIndex load_whole(NodeIndex address);
  NodeIndex load(NodeIndex address);
  void store(NodeIndex address, NodeIndex stored);
  void read_load(spirv::Access instruction);
  void read_store(spirv::Access instruction);
  NodeIndex read_opaque(Instruction instruction, std::span<const Id> mentions, bool writes = true);

  const spirv::Module& module_;
  const Survey& survey_;
  const Callees& callees_;
  Graph& graph_;
  Memory& memory_;

  // The function being built, and where in it the reading stands.
  const Summary* summary_ = nullptr;
  size_t most_nodes_ = 0;
  unsigned depth_ = 0;  // of calls read in place
  uint32_t offset_ = 0;
  BlockIndex block_ = 0;
  BlockIndex site_block_ = 0;  // where the current site began
  Id label_ = 0;

  // What each id stands for. local_ids_ are forgotten on leaving a callee, and global_ids_ on leaving the function.
  std::vector<NodeIndex> nodes_;  // by id; a label's is the place of its blocks in labels_, with label_bit set
  std::vector<Label> labels_;
  std::vector<Id> local_ids_;
  std::vector<Id> global_ids_;
  std::unordered_map<Id, NodeIndex> foreign_;  // ids that an unknown opcode defines
  std::vector<Pointer> pointers_;

  // What waits for the end of the current function or callee.
  std::vector<uint32_t> jumps_;  // edges whose target is still a label
  std::vector<NodeIndex> phis_;
  std::vector<Return> returns_;
  std::vector<NodeIndex> arguments_;

  std::vector<NodeIndex> scratch_;
  std::vector<bool> unfollowed_;  // by function
};

}  // namespace divscale::graph
