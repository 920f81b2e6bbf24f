#include "passes/fusion/builder.h"

#include <utility>

#include "passes/fusion/limits.h"

namespace divscale::passes::fusion {

Builder::Builder(const Survey& survey, const Callees& callees, Graph& graph, Memory& memory)
    : module_(graph.module()),
      survey_(survey),
      callees_(callees),
      graph_(graph),
      memory_(memory),
      nodes_(module_.id_limit()),
      unfollowed_(module_.functions().size()) {}

bool Builder::build(const spirv::Function& function, Budget& budget) {
  const size_t share = function.instructions.words().size() / words_per_node;
  budget.start_function(share);
  most_nodes_ = budget.left();
  graph_.reset(share);
  memory_.reset();
  for (const Id id : global_ids_) nodes_[id] = 0;
  global_ids_.clear();
  pointers_.clear();
  returns_.clear();
  summary_ = &survey_.summary(function);
  block_ = 0;

  const bool is_complete = read_body(function, 0);
  if (graph_.sites.back().first_node == graph_.size()) graph_.sites.pop_back();
  graph_.sites_end = graph_.size();
  budget.spend(std::min<size_t>(graph_.size(), most_nodes_));
  return is_complete;
}

void Builder::leave_calls_unfollowed(const spirv::Function& caller) {
  for (const spirv::Call call : caller.calls) unfollowed_[module_.index_of(*module_.function(call.callee()))] = true;
}

NodeIndex Builder::add(Kind kind, unsigned words, std::span<const NodeIndex> operands, uint32_t data, unsigned flags) {
  return graph_.add({.kind = kind,
                     .flags = static_cast<uint8_t>(flags),
                     .words = static_cast<uint16_t>(words),
                     .data = data,
                     .offset = offset_,
                     .block = block_,
                     .site = static_cast<SiteIndex>(graph_.sites.size() - 1)},
                    operands);
}

void Builder::bind(Id id, NodeIndex node) {
  if (id == 0 || id >= nodes_.size()) return;
  nodes_[id] = node;
  if (depth_ != 0) local_ids_.push_back(id);
}

Builder::Label* Builder::find_label(Id id) {
  return id < nodes_.size() && nodes_[id] >= label_bit ? &labels_[nodes_[id] - label_bit] : nullptr;
}

// The function's parameters are bound to arguments_, from the given one on; those of the outermost are unknown.
bool Builder::read_body(const spirv::Function& function, size_t first_argument) {
  const Frame frame{local_ids_.size(), labels_.size(), jumps_.size(), phis_.size()};
  const Id outer_label = std::exchange(label_, 0);
  size_t argument = first_argument;
  bool is_complete = true;
  for (const Instruction instruction : function.instructions) {
    offset_ = module_.offset(instruction);
    if (depth_ == 0) {
      is_complete = graph_.size() <= most_nodes_;
      if (!is_complete) break;
      if (graph_.sites.back().first_node == graph_.size()) graph_.sites.pop_back();
      graph_.sites.push_back({offset_, graph_.size()});
      site_block_ = block_;
    }
    if (instruction.opcode() == Op::OpFunctionParameter) {
      bind(instruction[2], argument < arguments_.size() ? arguments_[argument++] : read_parameter(instruction));
    } else {
      read(instruction);
    }
  }
  close(frame);
  if (depth_ == 0) {
    for (const Site& site : graph_.sites) bind(graph_.instruction_at(site.offset).result(), 0);
  }
  label_ = outer_label;
  return is_complete;
}

void Builder::read(Instruction instruction) {
  switch (instruction.opcode()) {
    case Op::OpLoad: return read_load(instruction);
    case Op::OpStore: return read_store(instruction);
    case Op::OpVariable: return read_variable(instruction);
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain: return read_access_chain(instruction);
    case Op::OpFunctionCall: return read_call(instruction.as<spirv::Call>());
    case Op::OpPhi: return read_phi(instruction);
    case Op::OpLabel: return start_block(instruction[1]);
    case Op::OpBranch: return jump(instruction[1]);
    case Op::OpBranchConditional:
    case Op::OpSwitch: return read_branch(instruction);
    case Op::OpReturn:
    case Op::OpReturnValue: return read_return(instruction);
    case Op::OpFunction:
    case Op::OpFunctionEnd:
    case Op::OpSelectionMerge:
    case Op::OpLoopMerge:
    case Op::OpLine:
    case Op::OpNoLine: return;
    default:
      if (module_.is_debug_info(instruction)) return;
      bind(instruction.result(), read_value(instruction));
  }
}

void Builder::start_block(Id label) {
  if (label_ != 0) block_ = graph_.block_count++;  // nothing jumps to a function's first block
  label_ = label;
  if (depth_ == 0) memory_.start_label();
  nodes_[label] = static_cast<uint32_t>(labels_.size()) | label_bit;
  local_ids_.push_back(label);
  labels_.push_back({block_, block_});
}

void Builder::jump(Id label, Literal condition) {
  jumps_.push_back(static_cast<uint32_t>(graph_.edges.size()));
  graph_.edges.push_back({block_, label, condition});
}

void Builder::read_branch(Instruction branch) {
  const NodeIndex condition = value(branch[1]);
  add(Kind::Branch, 0, {condition}, 0, depth_ == 0 ? Node::Root : Node::Hazard);
  if (branch.opcode() == Op::OpSwitch) {
    const size_t stride = graph_[condition].words == 2 ? 3 : 2;
    for (size_t at = 2; at < branch.size(); at += stride) jump(branch[at]);
    // Where the selector's type is unknown, any word may be a label.
    for (size_t at = 3; graph_[condition].words == 0 && at < branch.size(); at += 2) jump(branch[at]);
  } else if (branch[2] == branch[3]) {
    jump(branch[2]);
  } else {
    jump(branch[2], Literal(condition));
    jump(branch[3], Literal(condition).negated());
  }
}

void Builder::read_return(Instruction instruction) {
  if (depth_ != 0) {
    returns_.push_back({block_, instruction.opcode() == Op::OpReturnValue ? value(instruction[1]) : 0});
    return;
  }
  const NodeIndex node = read_opaque(instruction, instruction.from(1));
  if (summary_->is_entry_point && summary_->calls == 0) return;
  memory_.touch({.node = node, .reaches_parameters = true, .privates = ~uint64_t{0}});
}

// Its operands may come later, so close() fills them in. It has one to spare, in case it becomes a Select.
void Builder::read_phi(Instruction phi) {
  scratch_.assign(phi.from(3).size() / 2 + 1, 0);
  const unsigned words = words_of(phi[1]);
  phis_.push_back(add(Kind::Phi, words, scratch_, 0, words == 0 ? Node::Root : 0));
  bind(phi[2], phis_.back());
}

void Builder::close(const Frame& frame) {
  for (const uint32_t index : std::span(jumps_).subspan(frame.jumps)) {
    Edge& edge = graph_.edges[index];
    const Label* label = find_label(edge.to);
    edge.to = label != nullptr ? label->first : graph_.block_count++;
  }
  for (const NodeIndex node : std::span(phis_).subspan(frame.phis)) {
    const Instruction phi = graph_.instruction(node);
    graph_[node].data = static_cast<uint32_t>(graph_.phi_sources.size());
    for (size_t i = 0; i + 1 < graph_.operands(node).size(); ++i) {
      const NodeIndex operand = value(phi[3 + 2 * i]);
      if (graph_[operand].kind == Kind::Address) memory_.expose(pointers_[graph_[operand].data].cell);
      graph_.set_operand(node, i, operand);
      const Label* label = find_label(phi[4 + 2 * i]);
      graph_.phi_sources.push_back(label != nullptr ? label->last : 0);
    }
    graph_.phis.push_back(node);
  }
  for (const Id id : std::span(local_ids_).subspan(frame.ids)) {
    if (id < nodes_.size()) nodes_[id] = 0;
    if (!foreign_.empty()) foreign_.erase(id);
  }
  local_ids_.resize(frame.ids);
  labels_.resize(frame.labels);
  jumps_.resize(frame.jumps);
  phis_.resize(frame.phis);
}

void Builder::read_call(spirv::Call call) {
  const Callee& callee = callees_.of(call);
  if (read_step_call(call, callee)) return;

  const spirv::Function& function = *module_.function(call.callee());
  const Summary& summary = survey_.summary(function);
  // Calls leave an eighth of the budget to the instructions that follow them.
  const bool has_room = depth_ != 0 || graph_.size() + 8 * summary.instructions < most_nodes_ - most_nodes_ / 8;
  if (summary.is_inlinable && has_room) return read_in_place(call, function);

  unfollowed_[module_.index_of(function)] = true;
  const NodeIndex node = read_opaque(call, call.from(4));
  if (summary.markers != 0) graph_[node].flags |= Node::MeetsMarker;
  if (summary.privates != 0) memory_.touch({.node = node, .writes = true, .privates = summary.privates});
  bind(call[2], node);
}

NodeIndex Builder::argument_value(Id argument) {
  const NodeIndex node = value(argument);
  if (is_cell(node)) return load(node);
  const bool is_pointer = graph_[node].kind == Kind::Address || (graph_[node].words == 0 && is_pointer_typed(argument));
  return is_pointer ? read_opaque(Instruction(), {&argument, 1}, false) : node;
}

bool Builder::read_step_call(spirv::Call call, const Callee& callee) {
  const Operation operation = callee.operation;
  const size_t count = operation->arity();
  const bool changes_sign = operation == ops::negate || operation == ops::abs;
  const bool is_modelled = callee.is_marker() || (callee.is_scalar && (changes_sign || operation->has(ops::Original)));
  if (!is_modelled || call.arguments().size() != count || words_of(call.type()) == 0) return false;

  std::array<NodeIndex, ops::most_operands> operands{};
  for (size_t i = 0; i < count; ++i) operands[i] = argument_value(call.argument(i));
  const std::span<const NodeIndex> used(operands.data(), count);
  NodeIndex node = 0;
  if (changes_sign) {
    node = add(operation == ops::abs ? Kind::Abs : Kind::Negate, words_of(call[1]), used, callee.width,
               callee.form == ops::Form::Controlled ? Node::Native : 0);
  } else {
    node = add(Kind::Operation, words_of(call[1]), used, Node::pack(operation, callee.width, callee.suffix),
               is_native_step(module_, callees_, call) ? Node::Native : 0);
  }
  if (operation == ops::div_fixup && callee.width != 16 && !callee.is_emitted()) graph_.fixups.push_back(node);
  if (operation == ops::div_fmas) graph_.fmas_steps.push_back(node);
  bind(call[2], node);
  return true;
}

void Builder::read_in_place(spirv::Call call, const spirv::Function& callee) {
  const size_t first_argument = arguments_.size();
  for (const Id argument : call.from(4)) arguments_.push_back(value(argument));

  InlinedCall inlined;
  const Summary& summary = survey_.summary(callee);
  if (depth_ == 0 && ((summary.markers & Summary::Fixup) != 0 || summary.has_native_step)) {
    std::vector<NodeIndex> passed(arguments_.begin(), arguments_.end());
    for (NodeIndex& node : passed) node = is_cell(node) ? load(node) : node;
    inlined = {static_cast<SiteIndex>(graph_.sites.size() - 1), graph_.size()};
    for (const NodeIndex node : passed) add(Kind::Copy, graph_[node].words, {node});
  }

  const size_t first_return = returns_.size();
  ++depth_;
  read_body(callee, first_argument);
  --depth_;
  arguments_.resize(first_argument);
  offset_ = module_.offset(call);
  inlined.result = join_returns(first_return, words_of(call[1]));
  if (inlined.site != 0) graph_.inlined_calls.push_back(inlined);
  bind(call[2], inlined.result);
  if (Label* label = find_label(label_)) label->last = block_;
}

// Goes on after a call, and returns its result. A result that no constant could stand in for keeps the call.
NodeIndex Builder::join_returns(size_t first, unsigned words) {
  const std::span<const Return> returns = std::span(returns_).subspan(first);
  scratch_.clear();
  for (const Return& exit : returns) {
    scratch_.push_back(exit.value);
    if (graph_[exit.value].kind == Kind::Address) memory_.expose(pointers_[graph_[exit.value].data].cell);
  }
  const unsigned flags = words == 0 && !returns.empty() && returns[0].value != 0 ? Node::Root : 0;
  NodeIndex result = 0;
  if (returns.size() == 1 && returns[0].block == block_) {
    result = add(Kind::Copy, words, scratch_, 0, flags);
  } else {
    block_ = graph_.block_count++;
    scratch_.push_back(0);
    result = add(Kind::Phi, words, scratch_, static_cast<uint32_t>(graph_.phi_sources.size()), flags);
    graph_.phis.push_back(result);
    for (const Return& exit : returns) {
      graph_.edges.push_back({exit.block, block_, {}});
      graph_.phi_sources.push_back(exit.block);
    }
  }
  returns_.resize(first);
  return result;
}

}  // namespace divscale::passes::fusion
