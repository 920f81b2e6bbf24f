#pragma once

#include <optional>

#include "recipes/setting.h"

// The ways to a correctly rounded quotient of two finite numbers. Each states its error bound where it is defined.
namespace divscale::recipes {

// A quotient, and whether it may be wrong. `may_be_wrong` is defined for any operands, so it is safe to branch on.
struct Guess {
  Bits quotient;
  Bool may_be_wrong;
};

// What a fast path makes of any operands. Its first test is the cheapest possible. A kernel may offer a second guess, a
// few instructions longer, for most of what fails that test.
struct Attempt {
  Guess first;
  std::optional<Guess> second = {};
};

// Any width, any conformant device.
Bits quotient_by_digits(const Setting& setting, const Bits& sign, const Bits& n, const Bits& d, Range range);

// f32, any conformant device. `reciprocal` is 1 / d as OpFDiv may give it, or better.
Attempt single_by_splitting(const Bits& n, const Bits& d, const Float& reciprocal);

// With a trusted Fma.
Attempt single_by_fma(const Bits& n, const Bits& d);
Attempt double_by_fma(const Bits& n, const Bits& d);

}  // namespace divscale::recipes
