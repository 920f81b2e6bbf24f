#include "judge/programs/draws.h"

#include <algorithm>

namespace divscale::judge::programs {
namespace {

// Those that compilers have most rules for come more than once.
constexpr auto telling_constants = std::to_array<std::string_view>(
    {"0",           "0",     "0",           "0",          "1",     "1",    "1",   "1",         "2",         "2",
     "0.5",         "0.5",   "4",           "3",          "0.1",   "1.5",  "255", "below_one", "above_one", "tiny",
     "below_least", "least", "above_least", "root_least", "whole", "huge", "inf", "nan",       "snan"});

Encoding nudged(Generator& random, const Format& f, Encoding x) {
  return (x + static_cast<Encoding>(random.between(-2, 2))) & f.all_bits();
}

Encoding with_any_sign(Generator& random, const Format& f, Encoding x) {
  return one_in(random, 2) ? x ^ f.sign_bit() : x;
}

// One that cancels the other, or whose product with it lands on the smallest normal, on one or on the largest number.
Encoding partner_of(Generator& random, const Format& f, Encoding other) {
  Encoding x = other;
  if (one_in(random, 2)) {
    const std::array products{f.smallest_normal(), f.smallest_normal(), f.one(), f.infinity() - 1};
    x = Oracle(f).div(one_of(random, products), other);
  }
  if (!one_in(random, 3)) x = nudged(random, f, x);
  return with_any_sign(random, f, x);
}

Encoding draw_operand(Generator& random, const Format& f) {
  switch (below(random, 8)) {
    case 0: return random.any();
    case 1:
    case 2: return random.everyday();
    case 3: return nudged(random, f, draw_constant(random, f));
    case 4: return random.any() & (f.sign_bit() | (4 * f.smallest_normal() - 1));  // sums of these are subnormal
    case 5: return draw_constant(random, f);
    default: return random.special();
  }
}

}  // namespace

Encoding constant_named(const Format& f, std::string_view name) {
  if (name.starts_with('-')) return constant_named(f, name.substr(1)) ^ f.sign_bit();
  const std::array<std::pair<std::string_view, Encoding>, 12> named{{
      {"tiny", 1},
      {"below_least", f.smallest_normal() - 1},
      {"least", f.smallest_normal()},
      {"above_least", f.smallest_normal() + 1},
      {"root_least", f.pack((f.bias + 1) / 2)},
      {"below_one", f.one() - 1},
      {"above_one", f.one() + 1},
      {"whole", f.pack(f.bias + f.fraction_bits)},  // from which all numbers are integers
      {"huge", f.infinity() - 1},
      {"inf", f.infinity()},
      {"nan", f.infinity() | f.quiet_bit()},
      {"snan", f.infinity() | f.quiet_bit() >> 1},
  }};
  for (const auto& [known, bits] : named)
    if (known == name) return bits;
  return Oracle(f).round(std::stod(std::string(name)));
}

Encoding draw_constant(Generator& random, const Format& f) {
  const Encoding magnitude = constant_named(f, one_of(random, telling_constants));
  return one_in(random, 3) ? magnitude | f.sign_bit() : magnitude;
}

Operands draw_operands(Generator& random, const Format& f, const MarkerProgram& program) {
  Operands x{draw_operand(random, f), draw_operand(random, f), draw_operand(random, f)};
  std::vector<const Step*> hints;
  for (const Step& step : program.steps)
    if (step.marker != nullptr ? step.marker->format.width == f.width : step.is_constant() && step.type == type_of(f))
      hints.push_back(&step);
  if (!hints.empty() && one_in(random, 3)) {
    const Step& hint = *one_of(random, hints);
    if (hint.marker == nullptr) {
      const size_t slot = below(random, 2);
      x.at(slot) = partner_of(random, f, hint.bits);
    } else {
      const Operands hard = hint.marker->draw(random);
      for (size_t i = 0; i < std::min(program_operands, hint.marker->signature.operand_count); ++i)
        x.at(i) = hard.at(i) & f.all_bits();
    }
  } else if (one_in(random, 3)) {
    x[1] = partner_of(random, f, x[0]);
  }
  return x;
}

}  // namespace divscale::judge::programs
