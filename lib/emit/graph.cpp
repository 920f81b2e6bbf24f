#include "emit/graph.h"

#include <algorithm>
#include <array>
#include <optional>
#include "emit/evaluate.h"

namespace divscale::emit {
namespace {

constexpr uint32_t all_ones = 0xffffffff;

// How a binary primitive treats one constant operand.
struct Algebra {
  bool commutes = false;
  std::optional<uint64_t> identity;
  std::optional<uint64_t> absorbing;
};

Algebra algebra_of(Primitive primitive) {
  switch (primitive) {
    case Primitive::And: return {true, 1, 0};
    case Primitive::Or: return {true, 0, 1};
    case Primitive::Differ:
    case Primitive::Add:
    case Primitive::BitXor: return {true, 0, {}};
    case Primitive::Multiply: return {true, 1, 0};
    case Primitive::MultiplyFull: return {true, {}, 0};
    case Primitive::BitAnd: return {true, all_ones, 0};
    case Primitive::BitOr: return {true, 0, all_ones};
    case Primitive::Subtract:
    case Primitive::ShiftLeft:
    case Primitive::ShiftRight: return {false, 0, {}};
    case Primitive::Less: return {false, {}, 0};
    default: return {};
  }
}

bool is_same(const NodePtr& a, const NodePtr& b) { return a == b || (is_constant(a) && is_constant(b, a->literal)); }

bool is_negation(const NodePtr& node) { return node->primitive == Primitive::Not; }

bool masks_a_half(Primitive primitive, const NodePtr& a, const NodePtr& b) {
  return primitive == Primitive::BitAnd && a->primitive == Primitive::ToBits && a->operands[0]->type == Type::Half &&
         is_constant(b, 0xffff);
}

// The simplifications return null where they have none.
NodePtr simplify_unary(Primitive primitive, const NodePtr& operand) {
  const auto undoes = [&](Primitive outer, Primitive inner) {
    return primitive == outer && operand->primitive == inner;
  };
  if (undoes(Primitive::High, Primitive::MakePair)) return operand->operands[1];
  const bool cancels = undoes(Primitive::Low, Primitive::MakePair) || undoes(Primitive::Not, Primitive::Not) ||
                       undoes(Primitive::ToFloat, Primitive::ToBits) || undoes(Primitive::ToBits, Primitive::ToFloat);
  return cancels ? operand->operands[0] : nullptr;
}

NodePtr simplify_binary(Primitive primitive, Type type, const NodePtr& a, const NodePtr& b) {
  const Algebra algebra = algebra_of(primitive);
  if (algebra.commutes && is_constant(a)) return make(primitive, type, {b, a});
  if (algebra.identity && is_constant(b, *algebra.identity)) return a;
  if (algebra.absorbing && is_constant(b, *algebra.absorbing)) return constant(type, b->literal);
  if ((primitive == Primitive::ShiftLeft || primitive == Primitive::ShiftRight) && is_constant(a, 0)) return a;
  if (primitive == Primitive::Subtract && is_constant(b))
    return make(Primitive::Add, type, {a, constant(type, (0 - b->literal) & all_ones)});
  if (primitive == Primitive::Add && is_constant(b) && a->primitive == Primitive::Add && is_constant(a->operands[1])) {
    return make(primitive, type, {a->operands[0], make(primitive, type, {a->operands[1], b})});
  }
  if (is_negation(a) && is_negation(b)) {
    const std::array plain{a->operands[0], b->operands[0]};
    if (primitive == Primitive::Differ) return make(primitive, type, plain);
    return make(Primitive::Not, type,
                {make(primitive == Primitive::And ? Primitive::Or : Primitive::And, type, plain)});
  }
  if (masks_a_half(primitive, a, b)) return a;
  if (primitive == Primitive::Less && a == b) return constant(type, 0);
  const bool rebuilds_pair = primitive == Primitive::MakePair && a->primitive == Primitive::Low &&
                             b->primitive == Primitive::High && a->operands[0] == b->operands[0] &&
                             a->operands[0]->type == Type::Pair;
  return rebuilds_pair ? a->operands[0] : nullptr;
}

NodePtr simplify(Primitive primitive, Type type, std::span<const NodePtr> operands) {
  if (primitive == Primitive::Select || primitive == Primitive::Branch || primitive == Primitive::Fork) {
    if (is_constant(operands[0])) return operands[operands[0]->literal != 0 ? 1 : 2];
    if (primitive == Primitive::Select && is_negation(operands[0])) {
      return make(primitive, type, {operands[0]->operands[0], operands[2], operands[1]});
    }
    if (type == Type::Bool && is_constant(operands[1], 1) && is_constant(operands[2], 0)) return operands[0];
    return is_same(operands[1], operands[2]) ? operands[1] : nullptr;
  }
  if (std::all_of(operands.begin(), operands.end(), [](const NodePtr& node) { return is_constant(node); })) {
    const auto bits = evaluate(primitive, operands.front()->literal, operands.back()->literal, 0,
                               [] { return std::optional<uint64_t>(); });
    return bits ? constant(type, *bits) : nullptr;
  }
  if (operands.size() == 1) return simplify_unary(primitive, operands[0]);
  return operands.size() == 2 ? simplify_binary(primitive, type, operands[0], operands[1]) : nullptr;
}

}  // namespace

// Most constants are small and folded away at once, so those are shared static nodes with no reference count.
NodePtr constant(Type type, uint64_t bits) {
  constexpr size_t shared_count = 33;
  static const auto* const shared = [] {
    auto* nodes = new std::array<Node, 2 * shared_count>;
    for (size_t i = 0; i < nodes->size(); ++i)
      (*nodes)[i] = {Primitive::Constant, i % 2 == 0 ? Type::Word : Type::Bool, {}, i / 2, nullptr};
    return nodes;
  }();
  if (bits < shared_count && (type == Type::Word || type == Type::Bool))
    return {NodePtr(), &(*shared)[2 * bits + (type == Type::Bool ? 1 : 0)]};
  return std::make_shared<Node>(Node{Primitive::Constant, type, {}, bits, nullptr});
}

NodePtr parameter(Type type, size_t index) {
  return std::make_shared<Node>(Node{Primitive::Parameter, type, {}, index, nullptr});
}

NodePtr global(size_t index) { return std::make_shared<Node>(Node{Primitive::Global, Type::Word, {}, index, nullptr}); }

NodePtr call(Function callee, std::vector<NodePtr> arguments) {
  const Type result = callee.result;
  return std::make_shared<Node>(
      Node{Primitive::Call, result, std::move(arguments), 0, std::make_shared<Function>(std::move(callee))});
}

NodePtr make(Primitive primitive, Type type, std::span<const NodePtr> operands) {
  if (NodePtr simpler = simplify(primitive, type, operands)) return simpler;
  return std::make_shared<Node>(Node{primitive, type, {operands.begin(), operands.end()}, 0, nullptr});
}

}  // namespace divscale::emit
