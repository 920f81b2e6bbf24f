#include "passes/fusion/forwarding.h"

#include "graph/limits.h"

namespace divscale::passes::fusion {
namespace {

bool is_carrier(Layout layout, unsigned width) {
  const bool is_number = layout.kind == Layout::Kind::Float || layout.kind == Layout::Kind::Integer;
  const bool is_pair = layout.kind == Layout::Kind::Integer && layout.width == 32;
  return is_number && layout.words == width / 32 && (layout.width == width || is_pair);
}

// Goes back through the copies of one site.
NodeIndex origin_in(const Graph& graph, SiteIndex site, NodeIndex node) {
  for (unsigned moves = 0; moves < most_moves && graph[node].site == site; ++moves) {
    const Kind kind = graph[node].kind;
    if (kind != Kind::Copy && kind != Kind::Load && kind != Kind::Store) break;
    node = graph.operand(node, 0);
  }
  return node;
}

bool does_only(const Graph& graph, NodeIndex step) {
  bool does_more = false;
  graph.for_each_in_site(graph[step].site, [&](NodeIndex node) {
    does_more |= graph[node].has(Node::Root | Node::Outlives) || (graph[node].kind == Kind::Operation && node != step);
  });
  return !does_more;
}

}  // namespace

bool move_to_call(const Graph& graph, const Survey& survey, NodeIndex step, std::span<NodeIndex> operands,
                  Rewrite& rewrite) {
  const SiteIndex site = graph[step].site;
  const unsigned width = graph[step].width();
  const auto instruction = graph.site_instruction(step).as<spirv::Call>();
  const auto call = std::partition_point(graph.inlined_calls.begin(), graph.inlined_calls.end(),
                                         [&](const InlinedCall& other) { return other.site < site; });
  if (call == graph.inlined_calls.end() || call->site != site || origin_in(graph, site, call->result) != step ||
      !is_carrier(survey.layout(instruction.type()), width) || !does_only(graph, step)) {
    return false;
  }

  const std::span<const Id> arguments = instruction.arguments();
  const auto passes = [&](uint32_t argument, NodeIndex operand) {
    const Id type = graph.module().type_of(arguments[argument]);
    const auto pointer = graph.module().get<spirv::PointerType>(type);
    return origin_in(graph, site, call->first_argument + argument) == origin_in(graph, site, operand) &&
           is_carrier(survey.layout(pointer ? pointer.pointee() : type), width);
  };
  std::array<uint32_t, 3> found{};
  for (size_t i = 0; i < operands.size(); ++i) {
    while (found[i] < arguments.size() && !passes(found[i], operands[i])) ++found[i];
    if (found[i] == arguments.size()) return false;
  }
  rewrite.instruction = instruction;
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i] = call->first_argument + found[i];
    rewrite.operands[i] = arguments[found[i]];
  }
  return true;
}

}  // namespace divscale::passes::fusion
