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
  const char* stem;  // the marker's name between "amd_" and that format's
  Operands (Generator::*generate)();
  Encoding (*result)(Oracle&, const Operands&);
  unsigned trusts = trusts_nothing;
  const char* row = stem;      // in `verify`
  const char* flag = nullptr;  // that it needs
};

std::span<const MarkerOracle> marker_oracles();

}  // namespace divscale::judge
