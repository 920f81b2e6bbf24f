#include "emit/schedule.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace divscale::emit {
namespace {

class Scheduler {
 public:
  Schedule run(const NodePtr& body) {
    constexpr size_t usual_size = 128;
    schedule_.lines.reserve(usual_size);
    by_node_.reserve(usual_size);
    by_expression_.reserve(usual_size);
    schedule_.result = visit(body);
    return std::move(schedule_);
  }

 private:
  // The primitive and type, the literal or the callee's number, and the operands: at most four.
  using Expression = std::array<uint32_t, 7>;

  uint32_t visit(const NodePtr& node) {
    if (const auto known = by_node_.find(node.get()); known != by_node_.end() && in_scope_[known->second]) {
      return known->second;
    }
    const uint32_t line = node->primitive == Primitive::Branch ? visit_branch(node)
                          : node->primitive == Primitive::Fork ? visit_fork(node)
                                                               : visit_expression(node);
    by_node_[node.get()] = line;
    return line;
  }

  uint32_t visit_expression(const NodePtr& node) {
    std::vector<uint32_t> operands;
    operands.reserve(node->operands.size());
    for (const NodePtr& operand : node->operands) operands.push_back(visit(operand));
    const uint64_t literal =
        node->callee ? callees_.try_emplace(node->callee->name, callees_.size()).first->second : node->literal;
    Expression expression{static_cast<uint32_t>(node->primitive) << 8 | static_cast<uint32_t>(node->type),
                          static_cast<uint32_t>(literal), static_cast<uint32_t>(literal >> 32)};
    std::copy(operands.begin(), operands.end(), expression.begin() + 3);
    const auto [known, is_new] = by_expression_.try_emplace(expression);
    if (is_new || !in_scope_[known->second]) known->second = add({node, std::move(operands)});
    return known->second;
  }

  uint32_t visit_branch(const NodePtr& node) {
    const uint32_t usual = visit(node->operands[2]);
    const uint32_t condition = visit(node->operands[0]);
    const uint32_t opening = add({node, {condition, usual}, Line::Role::Opens});
    return add({node, {opening, visit_arm(opening, node->operands[1]), usual}});
  }

  uint32_t visit_fork(const NodePtr& node) {
    const uint32_t opening = add({node, {visit(node->operands[0])}, Line::Role::Opens});
    const uint32_t first = visit_arm(opening, node->operands[1]);
    const uint32_t turn = add({node, {opening, first}, Line::Role::Turns});
    return add({node, {turn, first, visit_arm(turn, node->operands[2])}});
  }

  uint32_t visit_arm(uint32_t start, const NodePtr& node) {
    const uint32_t value = visit(node);
    std::fill(in_scope_.begin() + start, in_scope_.end(), false);
    return value;
  }

  uint32_t add(Line line) {
    schedule_.lines.push_back(std::move(line));
    in_scope_.push_back(true);
    return static_cast<uint32_t>(in_scope_.size() - 1);
  }

  Schedule schedule_;
  std::vector<bool> in_scope_;
  std::unordered_map<const Node*, uint32_t> by_node_;
  std::unordered_map<Expression, uint32_t, WordsHash> by_expression_;
  std::map<std::string, uint64_t> callees_;
};

}  // namespace

Schedule schedule(const Function& function) {
  std::vector<NodePtr> parameters;
  for (const Type type : function.parameters) parameters.push_back(parameter(type, parameters.size()));
  return Scheduler().run(function.body(parameters));
}

void fingerprint(const Function& function, Hash& hash) {
  for (const Line& line : schedule(function).lines) {
    const Node& node = *line.node;
    hash.add(static_cast<uint64_t>(node.primitive)).add(static_cast<uint64_t>(node.type)).add(node.literal);
    for (const uint32_t operand : line.operands) hash.add(operand);
    if (node.callee) fingerprint(*node.callee, hash);
  }
}

}  // namespace divscale::emit
