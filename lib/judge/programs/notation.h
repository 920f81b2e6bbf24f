// Programs from text, such as "max(mul(a, ?1), -0)".
//
//   a, b, c, again    the operands, or their low words where an integer is wanted
//   v                 the expression before this one
//   0.5, -inf, ?0     constants; with a question mark, one that only the driver sees
//   neg, abs, sign    operations on a float's bits; `and` masks an integer
//   pick, branch      a choice by a flag, with OpSelect or with a phi
//   loop(x, y)        x, or y if a loop ran
//   variable, call    the value, after it has passed through one
//
// Any other name is a marker's, without "amd_" and without the format's name where that is its end.
#pragma once

#include "judge/programs/marker_program.h"

namespace divscale::judge::programs {

// None if the format lacks one of the markers, or if the types do not fit.
std::optional<MarkerProgram> parse_program(const Format& format, const std::vector<std::string>& expressions);

}  // namespace divscale::judge::programs
