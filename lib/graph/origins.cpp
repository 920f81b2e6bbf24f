#include "graph/origins.h"

#include <utility>
#include "support/hash.h"

namespace divscale::graph {
namespace {

// Enough for a vector of four doubles. Later words of an array are not tracked separately.
constexpr uint32_t most_words_apart = 8;

bool is_choice(const Node& node) {
  return node.kind == Kind::Select || node.kind == Kind::Phi || node.kind == Kind::Overwritten ||
         node.kind == Kind::ExtractDynamic || node.opcode() == Op::OpSelect;
}

bool works_on_bits(const Node& node) {
  const Op opcode = node.opcode();
  return (opcode >= Op::OpShiftRightLogical && opcode <= Op::OpBitFieldUExtract) || opcode == Op::OpUConvert ||
         opcode == Op::OpIAdd || opcode == Op::OpISub;
}

}  // namespace

bool is_move(const Node& node) {
  constexpr std::array copies = {Kind::Copy, Kind::Load, Kind::Store, Kind::Extract, Kind::Insert};
  return std::count(copies.begin(), copies.end(), node.kind) != 0 || node.changes_sign() || is_choice(node) ||
         works_on_bits(node);
}

std::span<const NodeIndex> inputs_of(const Graph& graph, NodeIndex index) {
  const std::span<const NodeIndex> operands = graph.operands(index);
  const Node& node = graph[index];
  if (node.kind == Kind::Select || node.opcode() == Op::OpSelect)
    return operands.subspan(std::min<size_t>(operands.size(), 1));
  if (node.kind == Kind::Load || node.kind == Kind::Store || node.kind == Kind::ExtractDynamic)
    return operands.first(1);
  const bool takes_flag =
      node.kind == Kind::Operation && node.operation()->operands[operands.size() - 1].carrier == ops::Carrier::Flag;
  return operands.first(operands.size() - (takes_flag ? 1 : 0));
}

uint32_t Origins::add_user(NodeIndex user, std::span<const NodeIndex> operands, Demand demand) {
  const auto index = static_cast<uint32_t>(origins_.size());
  origins_.push_back({user, any_word, demand, Reach::Surely});
  follow_operands(index, operands);
  while (!waiting_.empty()) {
    const uint32_t next = waiting_.back();
    waiting_.pop_back();
    expand(next);
  }
  return index;
}

// An entry is expanded again only when its demand or its reach grows, which is five times at most.
void Origins::link(Origin origin, uint32_t user, bool alters) {
  if (origin.node == 0 || !origin.demand) return;
  if (origin.word >= most_words_apart || !is_choice(graph_[origin.node])) origin.word = any_word;
  const auto fresh = static_cast<uint32_t>(origins_.size());
  const auto is_same = [&](uint32_t other) {
    return origins_[other].node == origin.node && origins_[other].word == origin.word;
  };
  // A user's own entry comes first, so no other has the index 0.
  const uint32_t index = indices_.find_or_add(WordsHash()(std::array{origin.node, origin.word}), fresh, is_same);
  links_.push_back({index, user, alters});
  if (index == fresh) {
    origins_.push_back(origin);
  } else {
    Origin& known = origins_[index];
    const Demand joined = known.demand.joined(origin.demand);
    if (joined == known.demand && origin.reach <= known.reach) return;
    known.demand = joined;
    known.reach = std::max(known.reach, origin.reach);
  }
  waiting_.push_back(index);
}

void Origins::follow(uint32_t user, const LaneView& lanes, Origin operand) {
  trail_.last_choice = {};
  const MaskedWord bits = lanes.bits(operand.node, operand.word, &trail_);
  const bool alters = ((~bits.keep | bits.flip) & ~sign_bit) != 0 || works_on_bits(graph_[origins_[user].node]);
  // Every path to a masked write passes its mask last, so that condition survives when demands are joined.
  link({bits.node, bits.word, operand.demand.narrowed(trail_.last_choice), operand.reach}, user, alters);
}

// Equal bit operations share one node, so the branches around a node are assumed only if it is not one of them.
void Origins::follow_operands(uint32_t user, std::span<const NodeIndex> operands) {
  const Origin origin = origins_[user];
  const bool is_on_bits = works_on_bits(graph_[origin.node]);
  const LaneView lanes =
      is_on_bits ? LaneView(graph_, origin.demand) : LaneView(graph_, flow_, origin.node, origin.demand);
  const Reach reach = is_on_bits ? std::min(origin.reach, Reach::Possibly) : origin.reach;
  for (const NodeIndex operand : operands) {
    const uint32_t words = graph_[operand].words;
    if (words == 0 || words > most_words_apart) {
      link({operand, any_word, origin.demand, reach}, user, is_on_bits);
      continue;
    }
    for (uint32_t word = 0; word < words; ++word) follow(user, lanes, {operand, word, origin.demand, reach});
  }
}

Demand Origins::demand_on_input(const Origin& origin, size_t position) const {
  const Node& node = graph_[origin.node];
  if (node.kind != Kind::Select) return demand_on_operands(graph_, flow_, node, origin.demand);
  return origin.demand.narrowed(graph_.literal(graph_.operand(origin.node, 0)).negated(position == 1));
}

void Origins::expand(uint32_t index) {
  const Origin origin = origins_[index];
  const Node& node = graph_[origin.node];
  if (!is_move(node) && (depth_ == Depth::Moves || (node.kind == Kind::Operation && !node.is_arithmetic()))) return;
  if (node.is_arithmetic() || works_on_bits(node)) return follow_operands(index, inputs_of(graph_, origin.node));
  if (origin.word != any_word) expand_choice(index);
  if (origin.word == any_word || node.kind == Kind::Overwritten) expand_loosely(index);
}

void Origins::expand_choice(uint32_t index) {
  const Origin origin = origins_[index];
  const Node& node = graph_[origin.node];
  const Reach reach = std::min(origin.reach, Reach::Possibly);
  const std::span<const NodeIndex> inputs = inputs_of(graph_, origin.node);
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Demand demand = demand_on_input(origin, i);
    if (inputs[i] == 0 || !demand) continue;
    // A dynamic index may pick any component, and what it stores is one.
    const uint32_t words = std::max<uint32_t>(graph_[inputs[i]].words, 1);
    const uint32_t stride = node.kind == Kind::ExtractDynamic ? std::max<uint32_t>(node.words, 1) : words;
    const LaneView lanes(graph_, demand);
    for (uint32_t word = node.kind == Kind::Overwritten && i != 0 ? origin.word % words : origin.word;;
         word += stride) {
      follow(index, lanes, {inputs[i], word, demand, reach});
      if (word + stride >= std::min(words, most_words_apart)) break;
    }
  }
}

// Follows every word of every operand, without telling the words apart.
void Origins::expand_loosely(uint32_t index) {
  const Origin origin = origins_[index];
  const Node& node = graph_[origin.node];
  if (graph_.instruction(origin.node).opcode() == Op::OpFunctionCall && depth_ == Depth::All &&
      (node.kind == Kind::Opaque || node.kind == Kind::Overwritten)) {
    for (const NodeIndex load : read_by_call(origin.node))
      link({load, any_word, Demand::always(), Reach::Computed}, index, true);
  }
  if (origin.word != any_word) return;
  if (node.changes_sign()) trail_.sign_changes.push_back(origin.node);
  const Reach reach = std::min(origin.reach, is_move(node) ? Reach::Possibly : Reach::Computed);
  const std::span<const NodeIndex> inputs = inputs_of(graph_, origin.node);
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Demand demand = demand_on_input(origin, i);
    link({inputs[i], any_word, demand, reach}, index, !is_move(node));
  }
}

// The implied loads of the variables that an unfollowed call may read. A second request for a call returns none.
std::vector<NodeIndex> Origins::read_by_call(NodeIndex call) {
  if (!implied_loads_) {
    implied_loads_.emplace();
    for (NodeIndex index = graph_.sites_end; index < graph_.size(); ++index) {
      if (graph_[index].kind == Kind::Load) (*implied_loads_)[graph_[index].offset].push_back(index);
    }
  }
  return std::exchange((*implied_loads_)[graph_[call].offset], {});
}

std::vector<NodeIndex> Origins::spread(std::vector<NodeIndex> witnesses) const {
  Lists users;
  users.assign(origins_.size(), [&](auto add) {
    for (const Link& link : links_) add(link.from, link.to);
  });
  std::vector<uint32_t> waiting;
  for (uint32_t index = 0; index < origins_.size(); ++index) {
    if (witnesses[index] != 0) waiting.push_back(index);
  }
  while (!waiting.empty()) {
    const uint32_t index = waiting.back();
    waiting.pop_back();
    for (const uint32_t user : users[index]) {
      if (witnesses[user] != 0) continue;
      witnesses[user] = witnesses[index];
      waiting.push_back(user);
    }
  }
  return witnesses;
}

}  // namespace divscale::graph
