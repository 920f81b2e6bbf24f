// The part of the Builder that reads calls.
#include "graph/builder.h"

namespace divscale::graph {

void Builder::read_call(spirv::Call call) {
  const Callee& callee = callees_.of(call);
  if (read_operation_call(call, callee)) return;

  const spirv::Function& function = *module_.function(call.callee());
  const Summary& summary = survey_.summary(function);
  // Calls leave an eighth of the budget to the instructions that follow them.
  const bool has_room = depth_ != 0 || graph_.size() + 8 * summary.instructions < most_nodes_ - most_nodes_ / 8;
  if (summary.is_inlinable && has_room) return read_in_place(call, function);

  unfollowed_[module_.index_of(function)] = true;
  const NodeIndex node = read_opaque(call, call.arguments());
  if (summary.reaches_marker) graph_[node].flags |= Node::MeetsMarker;
  if (summary.privates != 0) memory_.touch({.node = node, .writes = true, .privates = summary.privates});
  bind(call.result(), node);
}

NodeIndex Builder::argument_value(Id argument) {
  const NodeIndex node = value(argument);
  if (is_cell(node)) return load(node);
  const bool is_pointer =
      graph_[node].kind == Kind::Address || (graph_[node].words == 0 && module_.pointer_type_of(argument));
  return is_pointer ? read_opaque(Instruction(), {&argument, 1}, false) : node;
}

bool Builder::read_operation_call(spirv::Call call, const Callee& callee) {
  const Operation operation = callee.operation;
  const size_t count = call.arguments().size();
  const bool changes_sign = operation == ops::negate || operation == ops::abs;
  const bool is_modelled =
      count == operation->arity() &&
      (callee.is_marker() || (callee.is_scalar && (changes_sign || operation->has(ops::InDivision))));
  if (callee.kind == Callee::Kind::Ordinary || count > ops::most_operands || words_of(call.type()) == 0) return false;

  std::array<NodeIndex, ops::most_operands> operands{};
  for (size_t i = 0; i < count; ++i) operands[i] = argument_value(call.argument(i));
  const std::span<const NodeIndex> used(operands.data(), count);
  NodeIndex node = 0;
  if (!is_modelled) {
    node = add(Kind::Operator, words_of(call.type()), used, Node::pack(Op::OpFunctionCall, 0));
  } else if (changes_sign) {
    node = add(operation == ops::abs ? Kind::Abs : Kind::Negate, words_of(call.type()), used, callee.width,
               callee.method == ops::Method::Controlled ? Node::Native : 0);
  } else if (operation == ops::omod && callee.width != 16 && recipes::turns_omod_off(callee.mode)) {
    bind(call.result(), add(Kind::Copy, words_of(call.type()), used.first(1)));
    return true;
  } else {
    node = add(Kind::Operation, words_of(call.type()), used, Node::pack(operation, callee.width),
               is_native_arithmetic(module_, callees_, call) ? Node::Native : 0);
  }
  if (callee.is_marker() && is_modelled) graph_.markers.push_back(node);
  bind(call.result(), node);
  return true;
}

void Builder::read_in_place(spirv::Call call, const spirv::Function& callee) {
  const size_t first_argument = arguments_.size();
  for (const Id argument : call.arguments()) arguments_.push_back(value(argument));

  InlinedCall inlined;
  const Summary& summary = survey_.summary(callee);
  if (depth_ == 0 && summary.may_forward) {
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
  inlined.result = join_returns(first_return, words_of(call.type()));
  if (inlined.site != 0) graph_.inlined_calls.push_back(inlined);
  bind(call.result(), inlined.result);
  if (Label* label = find_label(label_)) label->last = block_;
}

// Merges the returns of a call read in place into its result. If no constant could replace that, the call is kept.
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

}  // namespace divscale::graph
