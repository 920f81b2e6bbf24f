#include "facts/nan_uses.h"

#include "graph/lane_view.h"

namespace divscale::facts {
namespace {

using graph::Kind;
using graph::Node;
using graph::NodeIndex;

enum class NanUse : uint8_t {
  Absorbs,
  Passes,  // on to the node's result
  Shows,
};

NanUse use_by_marker(const ops::Callee& marker, size_t position) {
  const ops::Operation operation = marker.operation;
  if (marker.width != 32 || operation->converts() || operation->operands[position].carrier != ops::Carrier::Float)
    return NanUse::Shows;
  const bool clamps = operation->has(ops::ReadsDx10Clamp);
  if (operation->has(ops::AbsorbsNans) || (clamps && marker.mode.switches.dx10_clamp)) return NanUse::Absorbs;
  // With IEEE on, a minimum tells a signalling NaN from a quiet one. A division's scaling compares bits.
  const bool tells_apart = (operation->yields == ops::Yields::Extreme && marker.mode.switches.ieee) ||
                           operation == ops::div_scale || !is_float(operation->result);
  return tells_apart ? NanUse::Shows : NanUse::Passes;
}

// Whether the node is one word, and that is an operand with at most its sign changed.
bool changes_only_sign(const graph::Graph& graph, NodeIndex index) {
  const spirv::Op opcode = graph[index].opcode();
  const bool is_mask = opcode == spirv::Op::OpBitwiseAnd;
  if ((!is_mask && opcode != spirv::Op::OpBitwiseXor && opcode != spirv::Op::OpBitwiseOr) || graph[index].width() != 32)
    return false;
  const std::span<const NodeIndex> operands = graph.operands(index);
  return std::any_of(operands.begin(), operands.end(), [&](NodeIndex operand) {
    return graph.scalar_constant(operand) == (is_mask ? ~graph::sign_bit : graph::sign_bit);
  });
}

NanUse use_by(const graph::Graph& graph, const ops::Callees& callees, NodeIndex index, size_t position) {
  const Node& node = graph[index];
  switch (node.kind) {
    case Kind::Copy:
    case Kind::Extract:
    case Kind::Insert:
    case Kind::Phi: return NanUse::Passes;
    case Kind::Load:
    case Kind::Store: return position == 0 ? NanUse::Passes : NanUse::Shows;
    case Kind::Select: return position != 0 ? NanUse::Passes : NanUse::Shows;
    case Kind::Negate:
    case Kind::Abs: return node.data == 32 ? NanUse::Passes : NanUse::Shows;
    case Kind::Operator: return changes_only_sign(graph, index) ? NanUse::Passes : NanUse::Shows;
    case Kind::Operation: {
      const ops::Callee& callee = callees.of(graph.instruction(index).as<spirv::Call>());
      return callee.is_marker() ? use_by_marker(callee, position) : NanUse::Shows;
    }
    default: return NanUse::Shows;
  }
}

}  // namespace

std::vector<bool> find_seen_nans(const graph::Graph& graph, const ops::Callees& callees) {
  std::vector<bool> is_seen(graph.size());
  std::vector<NodeIndex> waiting;
  const auto see = [&](NodeIndex node) {
    if (!is_seen[node]) waiting.push_back(node);
    is_seen[node] = true;
  };
  const auto see_operands = [&](NodeIndex user, NanUse use) {
    const std::span<const NodeIndex> operands = graph.operands(user);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (operands[i] != 0 && use_by(graph, callees, user, i) == use) see(operands[i]);
    }
  };
  for (NodeIndex node = 1; node < graph.size(); ++node) {
    if (graph[node].has(Node::Root | Node::Hazard)) see(node);
    see_operands(node, NanUse::Shows);
  }
  while (!waiting.empty()) {
    const NodeIndex node = waiting.back();
    waiting.pop_back();
    see_operands(node, NanUse::Passes);
  }
  return is_seen;
}

}  // namespace divscale::facts
