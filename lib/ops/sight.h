// A driver's compiler simplifies an operation by what it sees of the operands, and by looser rules than its hardware
// computes with. So the device's own arithmetic may be right at one call site and wrong at the next.
#pragma once

#include <array>
#include "softfloat/format.h"
#include "support/enum_set.h"

namespace divscale::ops {

enum class Sight : uint8_t {
  Variables,  // every site has these two
  Chain,
  Everyday,  // these four are kinds of constant operand
  Unit,
  Zero,
  Extreme,
  Repeated,
  Factors,  // the first two of three operands are constants
  Pair,     // another two are
  Whole,    // all are; never measured, since that would try a driver's evaluator on a handful of cases
  Zeros,    // in place of Factors and Whole where one is zero, so that nothing rounds
  OwnNans,  // no site needs this: a comparison of floats finds the NaNs, in place of a test of bits
};

using Sights = EnumSet<Sight>;

inline constexpr Sights at_every_site = Sights(Sight::Variables) | Sight::Chain;
inline constexpr Sights any_constant = Sights(Sight::Everyday) | Sight::Unit | Sight::Zero | Sight::Extreme;

constexpr Sight sight_of_constant(const softfloat::Format& f, uint64_t bits) {
  const uint64_t magnitude = bits & (f.sign_bit() - 1);
  if (magnitude == 0) return Sight::Zero;
  if (magnitude == f.one()) return Sight::Unit;
  return magnitude < f.smallest_normal() || magnitude >= f.power_of_two(f.bias()) ? Sight::Extreme : Sight::Everyday;
}

// To follow "was wrong".
constexpr const char* describe(Sight sight) {
  return std::array{"on boundary cases",
                    "in a chain",
                    "with an everyday constant",
                    "with a constant one",
                    "with a constant zero",
                    "with a constant that is subnormal, huge, infinite or a NaN",
                    "with one operand given twice",
                    "with two constant factors",
                    "with two constants",
                    "with nothing but constants",
                    "with a constant zero among constants",
                    "where a comparison finds its NaNs"}[static_cast<size_t>(sight)];
}

}  // namespace divscale::ops
