#pragma once

#include "passes/fusion/division.h"
#include "passes/fusion/patterns.h"

namespace divscale::passes::fusion {

// Why a fixup is not fused, and what would change that.
struct Mismatch {
  std::string reason;
  std::string remedy;
};

// Matches the values that lead to a fixup against the patterns, starting from the pre-scales.
class Matcher {
 public:
  explicit Matcher(const Division& division)
      : division_(division), graph_(division.graph()), rules_(rules_for(division.width())) {}

  bool matches();

  // After matches() has succeeded: the sequence's arithmetic.
  std::vector<NodeIndex> steps() const;

  // After matches() has failed. Defined in mismatch.cpp.
  Mismatch explain();

 private:
  // The set of terms that a value equals, apart from its sign.
  struct Meaning {
    uint32_t terms = 0;
    bool is_negated = false;

    bool is(Term term) const { return (terms >> static_cast<unsigned>(term) & 1) != 0; }
    void add(Term term) { terms |= 1U << static_cast<unsigned>(term); }
  };

  // A step's operands in a rule's order. A division of 1 is a reciprocal.
  struct Operands {
    Operation operation{};
    std::array<Value, 3> values{};
    std::array<Meaning, 3> meanings{};
  };

  struct Seen {
    NodeIndex node = 0;
    Meaning meaning;
  };

  static constexpr unsigned deepest_step = 12;
  static constexpr size_t most_steps = 32;

  NodeIndex producer(const Value& value) const;
  NodeIndex directed_marker() const;
  Meaning meaning(const Value& value);
  Meaning meaning_of_node(NodeIndex node);
  Meaning find_meaning(NodeIndex node);
  std::optional<Meaning> negated_divisor(NodeIndex node);
  Operands operands_of(NodeIndex step);
  static bool fits(const Rule& rule, const Operands& operands);

  Mismatch explain_value(const Value& value, Term term);
  Mismatch explain_scale(NodeIndex scale, Term term) const;
  Mismatch explain_step(NodeIndex step, const Rule& rule);
  Mismatch explain_origin(const Value& value, const std::string& expected) const;
  std::string name(NodeIndex node) const;

  const Division& division_;
  const Graph& graph_;
  std::span<const Rule> rules_;
  std::array<Seen, most_steps> seen_;
  size_t seen_count_ = 0;
  unsigned depth_ = 0;
};

}  // namespace divscale::passes::fusion
