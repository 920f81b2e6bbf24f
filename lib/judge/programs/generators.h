// Where programs come from. The same arguments give the same programs on any compiler.
#pragma once

#include "judge/programs/marker_program.h"

namespace divscale::judge::programs {

// A program as notation.h spells it. Each list is shuffled, so that any stretch of it is a fair sample.
using Spelling = std::vector<std::string>;

// Every inner expression within every outer one.
std::vector<Spelling> all_pairs(const Format& format);

// Every marker of several operands, with each kind of constant in each place.
std::vector<Spelling> all_constant_operands(const Format& format);

// Two to six steps, each of which reads the one before.
MarkerProgram short_program(Generator& random, const Format& format);

// Dozens of f32 steps under several modes. The result is a hash of them all, so that it shows a fact that the pass
// wrongly takes for known of any.
MarkerProgram long_program(Generator& random);

}  // namespace divscale::judge::programs
