// What is known of a marker's result, from what is known of its float operands. A mode that flushes adds to it.
#pragma once

#include "softfloat/float_mode.h"
#include "softfloat/format.h"

namespace divscale::ops {

struct Premises {
  softfloat::Switches switches;
  softfloat::Facts all;  // of every operand
  bool any_is_number = false;
};

using Yield = softfloat::Facts (*)(const Premises& premises);

namespace yields {

using softfloat::Facts;

constexpr Facts an_operand(const Premises& p) { return p.all; }
constexpr Facts no_subnormal(const Premises& p) { return {true, p.all.is_number, p.all.is_finite}; }
constexpr Facts everyday(const Premises& /*premises*/) { return {true, true, true}; }

// Only NaNs give one; or only those and infinities.
constexpr Facts scaled(const Premises& p) { return {.is_number = p.all.is_number}; }
constexpr Facts combined(const Premises& p) { return {.is_number = p.all.is_finite}; }

// A NaN loses, unless it signals under IEEE.
constexpr Facts extreme(const Premises& p) {
  return {p.all.is_flushed, p.all.is_number || (p.any_is_number && !p.switches.ieee), p.all.is_finite};
}

constexpr Facts fraction(const Premises& p) { return {p.all.is_flushed, p.all.is_finite, p.all.is_finite}; }

constexpr Facts saturated(const Premises& p) {
  const bool is_number = p.all.is_number || p.switches.dx10_clamp;
  return {p.all.is_flushed, is_number, is_number};
}

}  // namespace yields
}  // namespace divscale::ops
