#include "passes/fusion/matcher.h"

#include "passes/fusion/flag.h"

namespace divscale::passes::fusion {
namespace {

uint64_t sign(unsigned width) { return uint64_t{1} << (width - 1); }

}  // namespace

bool Matcher::matches() {
  const Value quotient = division_.operand(division_.fixup(), 0);
  const Meaning found = meaning(quotient);
  const NodeIndex fmas = producer(quotient);
  return found.is(Term::Quotient) && !found.is_negated && division_.has_mode_of_fixup(fmas) &&
         is_scale_flag(division_, graph_.operand(fmas, 3)) && directed_marker() == 0;
}

// A marker of the sequence that does not round to nearest; else 0.
NodeIndex Matcher::directed_marker() const {
  for (const auto& [node, meaning] : std::span(seen_).first(seen_count_)) {
    if (meaning.terms != 0 && !division_.rounds_to_nearest(node)) return node;
  }
  return division_.rounds_to_nearest(division_.fixup()) ? 0 : division_.fixup();
}

std::vector<NodeIndex> Matcher::steps() const {
  std::vector<NodeIndex> nodes;
  for (const auto& [node, meaning] : std::span(seen_).first(seen_count_)) {
    if (meaning.terms != 0 && graph_[node].is_arithmetic()) nodes.push_back(node);
  }
  return nodes;
}

// The node whose whole result a value is, but for its sign; else 0.
NodeIndex Matcher::producer(const Value& value) const {
  const NodeIndex node = value.high.node;
  const unsigned words = division_.width() / 32;
  const MaskedWord high{node, words - 1, ~Word{0}, value.high.flip & sign_bit};
  const bool is_whole =
      value.high == high && (words == 1 || value.low == MaskedWord{node, 0}) && graph_[node].words == words;
  return is_whole ? node : 0;
}

Matcher::Meaning Matcher::meaning(const Value& value) {
  const unsigned width = division_.width();
  Meaning found;
  if (const std::optional<uint64_t> constant = value.constant(width)) {
    if ((*constant & ~sign(width)) == one(width)) found.add(Term::One);
  } else if (const NodeIndex node = producer(value)) {
    found = meaning_of_node(node);
  }
  found.is_negated ^= (value.high.flip & sign_bit) != 0;
  return found;
}

Matcher::Meaning Matcher::meaning_of_node(NodeIndex node) {
  const bool is_arithmetic = graph_[node].kind == Kind::Operation || graph_[node].opcode() == Op::OpFSub;
  if (!is_arithmetic || graph_[node].width() != division_.width()) return {};
  for (const auto& [other, known] : std::span(seen_).first(seen_count_)) {
    if (other == node) return known;
  }
  if (depth_ == deepest_step || seen_count_ == most_steps) return {};
  Seen& entry = seen_[seen_count_++];
  entry.node = node;
  ++depth_;
  entry.meaning = find_meaning(node);
  --depth_;
  return entry.meaning;
}

Matcher::Meaning Matcher::find_meaning(NodeIndex node) {
  Meaning found;
  if (graph_[node].is(ops::div_scale)) {
    if (!division_.shares_operands(node, ops::div_scale) || !division_.scales_as_fixup_expects(node)) return found;
    const Value scaled = division_.operand(node, 0);
    if (scaled == division_.d()) found.add(Term::ScaledD);
    if (scaled == division_.n()) found.add(Term::ScaledN);
    return found;
  }
  if (const std::optional<Meaning> negated = negated_divisor(node)) return *negated;
  if (graph_[node].kind != Kind::Operation) return found;
  const Operands operands = operands_of(node);
  for (const Rule& rule : rules_) {
    if (fits(rule, operands)) found.add(rule.term);
  }
  return found;
}

// Wherever the quotient is used, the scaled divisor is a normal number, so 0 - sd and -1 * sd are just -sd.
std::optional<Matcher::Meaning> Matcher::negated_divisor(NodeIndex node) {
  const bool is_product = graph_[node].is(ops::mul);
  if (!is_product && graph_[node].opcode() != Op::OpFSub && !graph_[node].is(ops::subtract)) return std::nullopt;
  const unsigned width = division_.width();
  for (size_t position = 0; position < (is_product ? 2 : 1); ++position) {
    const std::optional<uint64_t> constant = division_.operand(node, position).constant(width);
    if (!constant || (*constant | (is_product ? 0 : sign(width))) != (sign(width) | (is_product ? one(width) : 0))) {
      continue;
    }
    const Meaning other = meaning(division_.operand(node, 1 - position));
    if (other.is(Term::ScaledD)) return Meaning{other.terms, !other.is_negated};
  }
  return std::nullopt;
}

Matcher::Operands Matcher::operands_of(NodeIndex step) {
  Operands operands{graph_[step].operation()};
  size_t first = 0;
  if (operands.operation == ops::div &&
      division_.operand(step, 0).constant(division_.width()) == one(division_.width())) {
    operands.operation = ops::rcp;
    first = 1;
  }
  const auto is_used = [&](const Rule& rule) { return rule.operation == operands.operation; };
  if (std::none_of(rules_.begin(), rules_.end(), is_used)) return operands;
  for (size_t i = 0; i < std::min(operands.operation->arity(), operands.values.size()); ++i) {
    operands.values[i] = division_.operand(step, first + i);
    operands.meanings[i] = meaning(operands.values[i]);
  }
  return operands;
}

bool Matcher::fits(const Rule& rule, const Operands& operands) {
  const auto& [a, b, c] = operands.meanings;
  const auto is = [](Meaning meaning, Term term) { return term == Term::None || meaning.is(term); };
  const bool has_factors = (is(a, rule.a) && is(b, rule.b)) || (is(a, rule.b) && is(b, rule.a));
  return rule.operation == operands.operation && has_factors && is(c, rule.c) && !c.is_negated &&
         (a.is_negated != b.is_negated) == rule.negates_product;
}

}  // namespace divscale::passes::fusion
