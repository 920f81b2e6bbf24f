#include "passes/fusion/patterns.h"

#include <array>

namespace divscale::passes::fusion {

// sd and sn are the scaled divisor and numerator, r a reciprocal, e its error, q a quotient and rest its remainder.
std::span<const Rule> rules_for(unsigned width) {
  using enum Term;
  using enum recipes::Operation;
  static constexpr std::array<Rule, 8> singles = {{
      {R0, Rcp, false, ScaledD, None, None, "r0 = rcp(sd)"},
      {E0, Fma, true, ScaledD, R0, One, "e0 = fma(-sd, r0, 1)"},
      {R1, Fma, false, E0, R0, R0, "r1 = fma(e0, r0, r0)"},
      {Q0, Mul, false, ScaledN, R1, None, "q0 = mul(sn, r1)"},
      {Rest0, Fma, true, ScaledD, Q0, ScaledN, "rest0 = fma(-sd, q0, sn)"},
      {Q1, Fma, false, Rest0, R1, Q0, "q1 = fma(rest0, r1, q0)"},
      {Rest1, Fma, true, ScaledD, Q1, ScaledN, "rest1 = fma(-sd, q1, sn)"},
      {Quotient, Fmas, false, Rest1, R1, Q1, "q = div_fmas(rest1, r1, q1, vcc)"},
  }};
  static constexpr std::array<Rule, 8> doubles = {{
      singles[0],
      singles[1],
      singles[2],
      {E1, Fma, true, ScaledD, R1, One, "e1 = fma(-sd, r1, 1)"},
      {R2, Fma, false, E1, R1, R1, "r2 = fma(e1, r1, r1)"},
      {Q0, Mul, false, ScaledN, R2, None, "q0 = mul(sn, r2)"},
      singles[4],
      {Quotient, Fmas, false, Rest0, R2, Q0, "q = div_fmas(rest0, r2, q0, vcc)"},
  }};
  return width == 64 ? doubles : singles;
}

}  // namespace divscale::passes::fusion
