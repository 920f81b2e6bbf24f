#include "graph/lane_view.h"

namespace divscale::graph {
namespace {

// Moves `bits` back to an operand, given that the current node's word is (operand & keep) ^ flip.
bool go_to(MaskedWord& bits, NodeIndex operand, Word keep = ~Word{0}, Word flip = 0) {
  bits.node = operand;
  bits.flip ^= flip & bits.keep;
  bits.keep &= keep;
  return true;
}

bool go_to_constant(MaskedWord& bits, Word constant) { return go_to(bits, 0, 0, constant); }

Word sign_in_word(unsigned width, uint32_t word) {
  if (width == 16) return 0x8000;
  return width == 32 || word % 2 == 1 ? sign_bit : 0;
}

}  // namespace

LaneView::LaneView(const Graph& graph, Demand demand) : graph_(graph) {
  for (const Literal condition : demand.conditions()) assume(condition);
}

LaneView::LaneView(const Graph& graph, const ControlFlow& flow, NodeIndex node, Demand demand)
    : LaneView(graph, demand) {
  const Edge* guard = flow.guard(graph[node].block);
  for (size_t taken = 0; guard != nullptr && taken < most_assumptions; ++taken, guard = flow.guard(guard->from)) {
    assume(graph.literal(guard->condition));
  }
}

void LaneView::add_assumption(Literal condition) {
  if (condition && assumed_count_ < assumed_.size() && !holds(condition)) assumed_[assumed_count_++] = condition;
}

// Also assumes the parts of a conjunction, however it is spelled.
void LaneView::assume(Literal condition) {
  size_t next = assumed_count_;
  for (add_assumption(condition); next < assumed_count_; ++next) {
    const NodeIndex node = assumed_[next].node();
    const bool is_false = assumed_[next].is_negated();
    const auto part = [&](size_t position) { return graph_.literal(graph_.operand(node, position)); };
    if (graph_[node].opcode() == (is_false ? Op::OpLogicalOr : Op::OpLogicalAnd)) {
      add_assumption(part(0).negated(is_false));
      add_assumption(part(1).negated(is_false));
    }
    for (size_t arm = 1; arm <= 2 && graph_[node].kind == Kind::Select; ++arm) {
      // The other arm must be unable to give this result. glslang writes a && b as a ? b : a.
      const Literal other_is_chosen = part(0).negated(arm == 1);
      const Literal other_gives_it = part(3 - arm).negated(is_false);
      if (other_gives_it != other_is_chosen.negated() && holds(other_gives_it).value_or(true)) continue;
      add_assumption(part(0).negated(arm == 2));
      add_assumption(part(arm).negated(is_false));
    }
  }
}

std::optional<bool> LaneView::holds(Literal condition) const {
  for (const Literal assumed : assumptions()) {
    if (assumed.node() == condition.node()) return assumed == condition;
  }
  if (const auto constant = graph_.scalar_constant(condition.node())) return (*constant != 0) != condition.is_negated();
  return std::nullopt;
}

MaskedWord LaneView::bits(NodeIndex node, uint32_t word, Trail* trail) const {
  Walk walk{.trail = trail};
  return follow({node, word}, walk);
}

MaskedWord LaneView::follow(MaskedWord bits, Walk& walk) const {
  for (; walk.moves_left != 0; --walk.moves_left) {
    bits.node = graph_.canonical(bits.node);
    if (!move(bits, walk)) break;
    if (bits.is_constant()) return MaskedWord::constant(bits.flip);
    if (walk.moves_left == 0) break;
  }
  return bits;
}

// Goes one node back, if the node only moves or masks the word.
bool LaneView::move(MaskedWord& bits, Walk& walk) const {
  const Node& node = graph_[bits.node];
  const auto operand = [&, index = bits.node](size_t position) { return graph_.operand(index, position); };
  if (bits.word >= node.words) return false;
  Trail* const trail = walk.depth == 0 ? walk.trail : nullptr;
  if (trail != nullptr && node.changes_sign()) trail->sign_changes.push_back(bits.node);
  switch (node.kind) {
    case Kind::Constant: return go_to_constant(bits, graph_.constants[node.data + bits.word]);
    case Kind::Extract: bits.word += node.data; return go_to(bits, operand(0));
    case Kind::Insert:
      if (bits.word - node.data >= graph_[operand(1)].words) return operand(0) != 0 && go_to(bits, operand(0));
      bits.word -= node.data;
      return go_to(bits, operand(1));
    case Kind::Select: {
      const std::optional<bool> condition = holds(graph_.literal(operand(0)));
      if (condition && trail != nullptr) trail->last_choice = graph_.literal(operand(0)).negated(!*condition);
      return condition && go_to(bits, operand(*condition ? 1 : 2));
    }
    case Kind::Negate: return go_to(bits, operand(0), ~Word{0}, sign_in_word(node.data, bits.word));
    case Kind::Abs: return go_to(bits, operand(0), ~sign_in_word(node.data, bits.word));
    case Kind::Operation: return node.is(ops::omod) && node.width() >= 32 && move_through_omod(bits, walk);
    case Kind::Operator: return node.width() >= 32 && (move_through_bitwise(bits, walk) || move_through_operator(bits));
    default: return false;
  }
}

// Follows a side operand, such as a mask, to see if it is constant. Such side walks nest only two deep.
MaskedWord LaneView::aside(NodeIndex operand, uint32_t word, Walk& walk) const {
  constexpr unsigned deepest_constant = 2;
  if (walk.depth == deepest_constant) return {operand, word};
  ++walk.depth;
  const MaskedWord bits = follow({operand, word}, walk);
  --walk.depth;
  return bits;
}

bool LaneView::move_through_omod(MaskedWord& bits, Walk& walk) const {
  const MaskedWord field = aside(graph_.operand(bits.node, 1), 0, walk);
  return ((field.keep | field.flip) & 3) == 0 && go_to(bits, graph_.operand(bits.node, 0));
}

bool LaneView::move_through_bitwise(MaskedWord& bits, Walk& walk) const {
  const NodeIndex node = bits.node;
  const Op opcode = graph_[node].opcode();
  const bool is_sum = (opcode == Op::OpIAdd || opcode == Op::OpISub) && graph_[node].width() == 32;
  const bool is_bitwise = opcode == Op::OpBitwiseAnd || opcode == Op::OpBitwiseOr || opcode == Op::OpBitwiseXor;
  if (!is_bitwise && !is_sum) return false;

  for (const size_t position : {1U, 0U}) {
    const MaskedWord mask = aside(graph_.operand(node, position), bits.word, walk);
    if (!mask.is_constant()) continue;
    const NodeIndex other = graph_.operand(node, 1 - position);
    if (opcode == Op::OpBitwiseAnd) return go_to(bits, other, mask.flip);
    if (opcode == Op::OpBitwiseOr) return go_to(bits, other, ~mask.flip, mask.flip);
    // Adding or subtracting the sign bit flips it.
    const bool flips = is_bitwise || (mask.flip == sign_bit && (opcode == Op::OpIAdd || position == 1));
    return flips && go_to(bits, other, ~Word{0}, mask.flip);
  }
  return false;
}

// Bit fields, and the shifts and conversions that join and split 64-bit integers.
bool LaneView::move_through_operator(MaskedWord& bits) const {
  const NodeIndex index = bits.node;
  const Node& node = graph_[index];
  const NodeIndex source = graph_.operand(index, 0);
  const auto constant = [&](size_t position) {
    const Node& operand = graph_[graph_.canonical(graph_.operand(index, position))];
    const bool is_small = operand.kind == Kind::Constant &&
                          (operand.words == 1 || (operand.words == 2 && graph_.constants[operand.data + 1] == 0));
    return is_small ? std::optional(graph_.constants[operand.data]) : std::nullopt;
  };
  const bool is_word = node.words == 1;
  const bool is_long = node.words == 2 && node.width() == 64;
  switch (node.opcode()) {
    case Op::OpNot: return go_to(bits, source, ~Word{0}, ~Word{0});
    case Op::OpBitFieldUExtract:
      return is_word && constant(1) == 0U && constant(2) == 31U && go_to(bits, source, ~sign_bit);
    case Op::OpBitFieldInsert:
      return is_word && constant(1) && constant(2) == 31U && constant(3) == 1U &&
             go_to(bits, source, ~sign_bit, *constant(1) << 31);
    case Op::OpUConvert:
      if (is_word) return graph_[source].words == 2 && go_to(bits, source);
      return is_long && (bits.word == 0 ? go_to(bits, source) : go_to_constant(bits, 0));
    case Op::OpShiftLeftLogical:
    case Op::OpShiftRightLogical:
      if (!is_long || constant(1) != 32U) return false;
      if ((bits.word == 0) == (node.opcode() == Op::OpShiftLeftLogical)) return go_to_constant(bits, 0);
      bits.word = 1 - bits.word;
      return go_to(bits, source);
    default: return false;
  }
}

}  // namespace divscale::graph
