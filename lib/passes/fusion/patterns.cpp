#include "passes/fusion/patterns.h"

#include <array>

namespace divscale::passes::fusion {
namespace {

using enum Term;

constexpr std::array term_names = {"",   "1",  "sd", "sn",    "r0", "e0",    "r1",
                                   "e1", "r2", "q0", "rest0", "q1", "rest1", "q"};

struct Negated {
  Term term;
};
constexpr Negated operator-(Term term) { return {term}; }

constexpr Rule rcp(Term x) { return {None, ops::rcp, false, x, None, None}; }
constexpr Rule mul(Term a, Term b) { return {None, ops::mul, false, a, b, None}; }
constexpr Rule fma(Term a, Term b, Term c) { return {None, ops::fma, false, a, b, c}; }
constexpr Rule fma(Negated a, Term b, Term c) { return {None, ops::fma, true, a.term, b, c}; }
constexpr Rule div_fmas(Term a, Term b, Term c) { return {None, ops::div_fmas, false, a, b, c}; }

constexpr Rule let(Term term, Rule rule) {
  rule.term = term;
  return rule;
}

// R is a reciprocal, E its error, Q a quotient and Rest its remainder.
constexpr std::array singles = {
    let(R0, rcp(ScaledD)),
    let(E0, fma(-ScaledD, R0, One)),
    let(R1, fma(E0, R0, R0)),
    let(Q0, mul(ScaledN, R1)),
    let(Rest0, fma(-ScaledD, Q0, ScaledN)),
    let(Q1, fma(Rest0, R1, Q0)),
    let(Rest1, fma(-ScaledD, Q1, ScaledN)),
    let(Quotient, div_fmas(Rest1, R1, Q1)),
};
constexpr std::array doubles = {
    let(R0, rcp(ScaledD)),
    let(E0, fma(-ScaledD, R0, One)),
    let(R1, fma(E0, R0, R0)),
    let(E1, fma(-ScaledD, R1, One)),
    let(R2, fma(E1, R1, R1)),
    let(Q0, mul(ScaledN, R2)),
    let(Rest0, fma(-ScaledD, Q0, ScaledN)),
    let(Quotient, div_fmas(Rest0, R2, Q0)),
};

}  // namespace

std::span<const Rule> rules_for(unsigned width) { return width == 64 ? doubles : singles; }

std::string to_string(const Rule& rule) {
  const auto name = [](Term term) { return std::string(term_names[static_cast<size_t>(term)]); };
  std::string text = name(rule.term).append(" = ").append(rule.operation->name) + (rule.negates_product ? "(-" : "(");
  const std::array terms = {rule.a, rule.b, rule.c};
  for (size_t i = 0; i < rule.operation->arity(); ++i) {
    text += (i == 0 ? "" : ", ") + (i < terms.size() ? name(terms[i]) : rule.operation->operands[i].name);
  }
  return text + ')';
}

}  // namespace divscale::passes::fusion
