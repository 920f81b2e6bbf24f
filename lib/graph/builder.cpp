#include "graph/builder.h"

#include <utility>

#include "graph/limits.h"
#include "spirv/types.h"

namespace divscale::graph {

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
      bind(instruction.result(), argument < arguments_.size() ? arguments_[argument++] : read_parameter(instruction));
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
    case Op::OpLoad: return read_load(instruction.as<spirv::Access>());
    case Op::OpStore: return read_store(instruction.as<spirv::Access>());
    case Op::OpVariable: return read_variable(instruction.as<spirv::Variable>());
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain: return read_access_chain(instruction.as<spirv::AccessChain>());
    case Op::OpFunctionCall: return read_call(instruction.as<spirv::Call>());
    case Op::OpPhi: return read_phi(instruction.as<spirv::Phi>());
    case Op::OpLabel: return start_block(instruction.result());
    case Op::OpBranch: return jump(instruction.operand(0));
    case Op::OpBranchConditional:
    case Op::OpSwitch: return read_branch(instruction.as<spirv::Branch>());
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

void Builder::read_branch(spirv::Branch branch) {
  const NodeIndex condition = value(branch.condition());
  add(Kind::Branch, 0, {condition}, 0, depth_ == 0 ? Node::Root : Node::Hazard);
  if (branch.opcode() == Op::OpSwitch) {
    // Where the selector's type is unknown, and so has no words, any word may be a label.
    branch.for_each_target(std::min<size_t>(graph_[condition].words, 2), [&](Id label) { jump(label); });
  } else if (branch.if_true() == branch.if_false() || never_repeats(module_, branch)) {
    jump(branch.if_false());
  } else {
    jump(branch.if_true(), Literal(condition));
    jump(branch.if_false(), Literal(condition).negated());
  }
}

void Builder::read_return(Instruction instruction) {
  if (depth_ != 0) {
    returns_.push_back({block_, instruction.opcode() == Op::OpReturnValue ? value(instruction.operand(0)) : 0});
    return;
  }
  const NodeIndex node = read_opaque(instruction, instruction.operands());
  if (summary_->is_entry_point && summary_->calls == 0) return;
  memory_.touch({.node = node, .reaches_parameters = true, .privates = ~uint64_t{0}});
}

// A phi's operands may be defined later, so close() fills them in. One extra slot lets it become a Select.
void Builder::read_phi(spirv::Phi phi) {
  scratch_.assign(phi.count() + 1, 0);
  const unsigned words = words_of(phi.type());
  phis_.push_back(add(Kind::Phi, words, scratch_, 0, words == 0 ? Node::Root : 0));
  bind(phi.result(), phis_.back());
}

void Builder::close(const Frame& frame) {
  for (const uint32_t index : std::span(jumps_).subspan(frame.jumps)) {
    Edge& edge = graph_.edges[index];
    const Label* label = find_label(edge.to);
    edge.to = label != nullptr ? label->first : graph_.block_count++;
  }
  for (const NodeIndex node : std::span(phis_).subspan(frame.phis)) {
    const auto phi = graph_.instruction(node).as<spirv::Phi>();
    graph_[node].data = static_cast<uint32_t>(graph_.phi_sources.size());
    for (size_t i = 0; i + 1 < graph_.operands(node).size(); ++i) {
      const NodeIndex operand = value(phi.value(i));
      if (graph_[operand].kind == Kind::Address) memory_.expose(pointers_[graph_[operand].data].cell);
      graph_.set_operand(node, i, operand);
      const Label* label = find_label(phi.parent(i));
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

}  // namespace divscale::graph
