#include "passes/fusion/matcher.h"

namespace divscale::passes::fusion {
namespace {

constexpr std::string_view same_mode_remedy =
    "give div_scale, div_fmas and div_fixup the same subnormal mode; only the steps between them may differ";

std::string term_text(Term term, std::span<const Rule> rules) {
  for (const Rule& rule : rules) {
    if (rule.term == term) return to_string(rule);
  }
  if (term == Term::One) return "the constant 1";
  return term == Term::ScaledD ? "sd = div_scale(d, d, n)" : "sn = div_scale(n, d, n)";
}

}  // namespace

std::string Matcher::name(NodeIndex node) const {
  const Instruction instruction = graph_[node].site != 0 ? graph_.site_instruction(node) : graph_.instruction(node);
  if (instruction.result() != 0) return "%" + std::to_string(instruction.result());
  return instruction.opcode() == Op::OpStore
             ? "the store to %" + std::to_string(instruction.as<spirv::Access>().pointer())
             : "a value";
}

Mismatch Matcher::explain() {
  const Value quotient = division_.operand(division_.fixup(), 0);
  const Meaning found = meaning(quotient);
  if (!found.is(Term::Quotient)) return explain_value(quotient, Term::Quotient);
  const std::string fmas = "div_fmas " + name(producer(quotient));
  if (found.is_negated) return {"the result of " + fmas + " is negated", "pass it to the fixup as it is"};
  if (!division_.has_mode_of_fixup(producer(quotient))) {
    return {fmas + " has another subnormal mode than the fixup", std::string(same_mode_remedy)};
  }
  if (const NodeIndex marker = directed_marker()) {
    return {name(marker) + " does not round to nearest even, so the sequence is no IEEE division",
            "call amd_div for a quotient that is rounded in another direction"};
  }
  return {
      "the flag of " + fmas + " is not known to be this lane's flag of the pre-scale",
      "pass div_scale_vcc of the fixup's d and n; from a ballot, take the bit that SubgroupLocalInvocationId numbers"};
}

// Goes down to the earliest step that does not match. Each rule's operands come before it, so this ends.
Mismatch Matcher::explain_value(const Value& value, Term term) {
  const NodeIndex node = producer(value);
  const bool is_step = graph_[node].kind == Kind::Operation && graph_[node].width() == division_.width();
  if (is_step && graph_[node].operation() == ops::div_scale && (term == Term::ScaledD || term == Term::ScaledN)) {
    return explain_scale(node, term);
  }
  for (const Rule& rule : rules_) {
    if (is_step && rule.term == term && operands_of(node).operation == rule.operation) return explain_step(node, rule);
  }
  return explain_origin(value, term_text(term, rules_));
}

Mismatch Matcher::explain_scale(NodeIndex scale, Term term) const {
  const std::string step = "div_scale " + name(scale);
  if (!division_.shares_operands(scale, ops::div_scale)) {
    const char* which = division_.operand(scale, 1) == division_.d() ? "numerator" : "divisor";
    return {
        step + " is not known to have the fixup's " + which,
        "give div_scale and div_fixup the same d and n, with the same modifiers, under one execution mask, and with "
        "no store between them that may change either"};
  }
  if (!division_.scales_as_fixup_expects(scale)) {
    return {step + " flushes subnormals, and the fixup does not", std::string(same_mode_remedy)};
  }
  return {step + " scales another value than in " + term_text(term, rules_), "compute " + term_text(term, rules_)};
}

Mismatch Matcher::explain_step(NodeIndex step, const Rule& rule) {
  const Operands operands = operands_of(step);
  std::array<Term, 3> terms{rule.a, rule.b, rule.c};

  // Takes the factors in the order in which more of them match, or else look as if they might.
  const auto likeness = [&](size_t position, Term term) {
    const Node& node = graph_[producer(operands.values[position])];
    const bool is_scaled = term == Term::ScaledD || term == Term::ScaledN;
    const bool is_alike =
        is_scaled == node.is(ops::div_scale) && (term == Term::R0) == (node.is(ops::rcp) || node.is(ops::div));
    const Meaning found = operands.meanings[position];
    return found.is(term) ? 4 : static_cast<int>(is_alike && found.terms == 0);
  };
  if (rule.b != Term::None && likeness(0, rule.b) + likeness(1, rule.a) > likeness(0, rule.a) + likeness(1, rule.b)) {
    std::swap(terms[0], terms[1]);
  }

  std::optional<size_t> earliest;
  for (size_t i = 0; i < terms.size(); ++i) {
    if (terms[i] == Term::None || operands.meanings[i].is(terms[i])) continue;
    if (!earliest || terms[i] < terms[*earliest]) earliest = i;
  }
  const std::string text = to_string(rule);
  if (!earliest) return {name(step) + " has other signs than " + text, "compute " + text};
  if (operands.meanings[*earliest].terms != 0 || operands.values[*earliest].high.is_constant()) {
    const std::string wanted = term_text(terms[*earliest], rules_);
    return {name(step) + " should be " + text + ", but no operand in its place is " + wanted, "pass it " + wanted};
  }
  return explain_value(operands.values[*earliest], terms[*earliest]);
}

Mismatch Matcher::explain_origin(const Value& value, const std::string& expected) const {
  const NodeIndex index = value.high.node;
  const Node& node = graph_[index];
  const std::string start = "expected " + expected + ", but ";
  const std::string compute = "compute " + expected;
  if (index == 0) return {start + "found a constant", compute};
  switch (node.kind) {
    case Kind::Select:
      return {start + "the value depends on " + name(graph_.literal(graph_.operand(index, 0)).node()) +
                  ", a condition that is not known wherever the fixup's result is used",
              "write every step and the fixup under one execution mask, and use the fixup's result only under it"};
    case Kind::Phi:
      return {start + "the value comes from a loop, or from more paths than one branch decides between",
              "keep the whole sequence within one round of a loop and one case of a switch"};
    case Kind::Overwritten:
      return {start + name(index) + " may overwrite the variable that holds it",
              "index registers with constants, and keep calls that can reach them out of the sequence"};
    case Kind::Operation:
      if (node.is(ops::omod))
        return {start + name(index) + " is an output modifier that may change it", "give it the constant field 0"};
      if (producer(value) == 0) return {start + "only some bits of " + name(index) + " arrive", compute};
      return {
          start + name(index) + " is an f" + std::to_string(node.width()) + " " + std::string(node.operation()->name),
          compute};
    default:
      if (node.is_sum()) {
        return {start + name(index) + " is a separate addition, which rounds a second time",
                "translate v_fma as one Fma or amd_fma; a sequence with v_mad is not a division"};
      }
      return {start + (node.offset != 0 ? name(index) + " is no step of a division" : "its origin cannot be traced"),
              compute + " in the same function, and pass it on in values, or in Function or Private variables"};
  }
}

}  // namespace divscale::passes::fusion
