// Seeded choices: of the constants that compilers treat specially, and of operands that suit a program.
#pragma once

#include "judge/programs/marker_program.h"

namespace divscale::judge::programs {

inline size_t below(Generator& random, size_t count) {
  return static_cast<size_t>(random.between(0, static_cast<int>(count) - 1));
}
inline bool one_in(Generator& random, size_t count) { return below(random, count) == 0; }

template <class List>
auto one_of(Generator& random, const List& list) {
  return list.at(below(random, list.size()));
}

// A decimal number, or a name such as "least" or "inf", with or without a minus.
Encoding constant_named(const Format& format, std::string_view name);

Encoding draw_constant(Generator& random, const Format& format);

// The generator has the operands' format.
Operands draw_operands(Generator& random, const Format& format, const MarkerProgram& program);

}  // namespace divscale::judge::programs
