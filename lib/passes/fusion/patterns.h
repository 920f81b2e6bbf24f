#pragma once

#include <span>
#include <string>
#include <string_view>
#include "ops/operation.h"

namespace divscale::passes::fusion {

// The values of a division sequence.
enum class Term : uint8_t { None, One, ScaledD, ScaledN, R0, E0, R1, E1, R2, Q0, Rest0, Q1, Rest1, Quotient };

// One step: term = operation(a, b, c). The factors a and b may come in either order, and either may carry the sign.
struct Rule {
  Term term;
  ops::Operation operation;
  bool negates_product;
  Term a;
  Term b;
  Term c;
};

// As in "e0 = fma(-sd, r0, 1)".
std::string to_string(const Rule& rule);

// The steps that, from two pre-scales, give a correctly rounded quotient at a width of 32 or 64.
std::span<const Rule> rules_for(unsigned width);

}  // namespace divscale::passes::fusion
