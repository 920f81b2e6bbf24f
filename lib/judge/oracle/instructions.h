// Each marker's result, and the operands to try it on.
#pragma once

#include <span>

#include "judge/oracle/operands.h"
#include "judge/oracle/oracle.h"

namespace divscale::judge {

// The options that give a marker other code, at 32 or 64 bits.
enum Trusts : unsigned { trusts_nothing = 0, trusts_fma = 1, trusts_ieee = 2 };

// The oracle and the generator have the format of a marker's first float operand, or else f32.
struct MarkerOracle {
  const char* stem;  // the marker's name after "amd_", without that format's if it ends so
  Operands (Generator::*generate)();
  Encoding (*result)(Oracle&, const Operands&);
  unsigned trusts = trusts_nothing;
  const char* row = stem;      // in `verify`
  const char* flag = nullptr;  // that it needs

  // Set for the markers that may be 1 ulp from `result` at f32. It says at which operands they may not.
  bool (*is_exact_at)(double) = nullptr;

  bool is_estimate(const Format& format) const { return is_exact_at != nullptr && format.width == 32; }
  bool allows(Oracle& oracle, const Operands& x, Encoding value) const;
};

std::span<const MarkerOracle> marker_oracles();

}  // namespace divscale::judge
