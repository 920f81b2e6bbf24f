#include "graph/numbering.h"

#include <tuple>
#include <utility>

#include "support/hash.h"

namespace divscale::graph {
namespace {

class Numbering {
 public:
  Numbering(Graph& graph, const ControlFlow& flow) : graph_(graph), flow_(flow), numbers_(graph.numbers) {}

  // Numbers operands before their users. A node being visited is its own number meanwhile, which breaks cycles.
  void run() {
    numbers_.assign(graph_.size(), Literal());
    std::vector<std::pair<NodeIndex, uint32_t>> path;
    for (NodeIndex start = 1; start < graph_.size(); ++start) {
      if (numbers_[start]) continue;
      numbers_[start] = Literal(start);
      NodeIndex node = start;
      uint32_t next = 0;
      for (;;) {
        const std::span<const NodeIndex> operands = inputs(node);
        while (next < operands.size() && (operands[next] == 0 || numbers_[operands[next]])) ++next;
        if (next < operands.size()) {
          path.emplace_back(node, next);
          node = operands[std::exchange(next, 0)];
          numbers_[node] = Literal(node);
          continue;
        }
        numbers_[node] = number(node, operands);
        if (path.empty()) break;
        std::tie(node, next) = path.back();
        path.pop_back();
      }
    }
  }

 private:
  using Key = std::array<uint32_t, 6>;

  std::span<const NodeIndex> inputs(NodeIndex node) const {
    if (graph_[node].kind == Kind::Phi && flow_.is_loop_header(graph_[node].block)) return {};
    return graph_.operands(node);
  }

  Literal number(NodeIndex index, std::span<const NodeIndex> operands) {
    const Node& node = graph_[index];
    Literal found;
    switch (node.kind) {
      case Kind::Copy:
      case Kind::Load:
      case Kind::Store: found = numbers_[operands[0]]; break;
      case Kind::Phi: found = common_value(index); break;
      case Kind::Select: found = select(index); break;
      case Kind::Extract: found = extract(index); break;
      case Kind::Constant: return node.words == 1 ? share(index) : Literal(index);
      case Kind::Insert: return share(index);
      default:
        if (node.has(Node::Repeatable) && !operands.empty() && operands.size() <= 4) found = operation(index);
    }
    return found ? found : Literal(index);
  }

  // In a loop, an operand from the back edge is not numbered yet, and counts only if it is the phi itself.
  Literal common_value(NodeIndex phi) const {
    Literal common;
    for (const NodeIndex operand : graph_.operands(phi)) {
      if (operand == 0 || operand == phi) continue;
      if (!numbers_[operand] || (common && numbers_[operand] != common)) return {};
      common = numbers_[operand];
    }
    return common;
  }

  Literal select(NodeIndex index) {
    const Literal condition = numbers_[graph_.operand(index, 0)];
    const Literal if_true = numbers_[graph_.operand(index, 1)];
    const Literal if_false = numbers_[graph_.operand(index, 2)];
    if (if_true == if_false) return if_true;
    if (const auto constant = graph_.scalar_constant(condition.node())) {
      return (*constant != 0) != condition.is_negated() ? if_true : if_false;
    }
    // Share selects of constants, which a repeated condition may contain. Selects of registers all differ anyway.
    return graph_[if_false.node()].kind == Kind::Constant ? share(index) : Literal();
  }

  Literal extract(NodeIndex index) {
    const Node& node = graph_[index];
    NodeIndex whole = graph_.canonical(graph_.operand(index, 0));
    for (unsigned parts = 0; parts < 4 && graph_[whole].kind == Kind::Insert; ++parts) {
      const NodeIndex part = graph_.operand(whole, 1);
      const uint32_t first = graph_[whole].data;
      if (first == node.data && graph_[part].words == node.words) return numbers_[part];
      if (first < node.data + node.words && node.data < first + graph_[part].words) break;
      whole = graph_.canonical(graph_.operand(whole, 0));
    }
    return graph_[whole].kind == Kind::Operation ? Literal() : share(index);
  }

  Literal operation(NodeIndex index) {
    const Op opcode = graph_[index].opcode();
    if (graph_[index].words == 1) {
      if (opcode == Op::OpLogicalNot) return numbers_[graph_.operand(index, 0)].negated();
      if (opcode == Op::OpIEqual || opcode == Op::OpINotEqual) {
        if (const Literal unequal = compared_select(index)) return unequal.negated(opcode == Op::OpIEqual);
      }
    }
    // Sign flips are common and LaneView sees through them, so they are not worth sharing.
    const bool flips_sign =
        opcode == Op::OpBitwiseXor && graph_[graph_.canonical(graph_.operand(index, 1))].kind == Kind::Constant;
    return flips_sign ? Literal() : share(index);
  }

  // Recognises a condition kept in an integer. Returns the literal for (c ? a : b) != k, with constants a, b and k.
  Literal compared_select(NodeIndex comparison) const {
    const auto constant = [&](NodeIndex node, size_t position) {
      return graph_.scalar_constant(graph_.canonical(graph_.operand(node, position)));
    };
    const NodeIndex select = graph_.canonical(graph_.operand(comparison, 0));
    if (graph_[select].kind != Kind::Select) return {};
    const auto if_true = constant(select, 1);
    const auto if_false = constant(select, 2);
    const auto other = constant(comparison, 1);
    if (!if_true || !if_false || (other == if_true) == (other == if_false)) return {};
    return numbers_[graph_.operand(select, 0)].negated(other == if_true);
  }

  // An equality has the key of the inequality that it negates.
  Key key(NodeIndex index) const {
    const Node& node = graph_[index];
    Key words{static_cast<uint32_t>(node.kind) << 16 | node.words, node.data};
    if (node.kind == Kind::Constant) words[1] = graph_.constants[node.data];
    if (node.kind == Kind::Select) words[1] = 0;
    if (node.opcode() == Op::OpIEqual && node.words == 1) words[1] = Node::pack(Op::OpINotEqual, node.width());
    const std::span<const NodeIndex> operands = graph_.operands(index);
    for (size_t i = 0; i < std::min<size_t>(operands.size(), 4); ++i) words[2 + i] = numbers_[operands[i]].code();
    return words;
  }

  Literal share(NodeIndex index) {
    const Key own = key(index);
    const NodeIndex first =
        shared_.find_or_add(WordsHash()(own), index, [&](NodeIndex other) { return key(other) == own; });
    return Literal(first).negated(graph_[first].opcode() != graph_[index].opcode());
  }

  Graph& graph_;
  const ControlFlow& flow_;
  std::vector<Literal>& numbers_;
  IndexSet shared_;
};

}  // namespace

void number_values(Graph& graph, const ControlFlow& flow) { Numbering(graph, flow).run(); }

}  // namespace divscale::graph
