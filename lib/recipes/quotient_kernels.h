#pragma once

#include <optional>

#include "recipes/unpacked.h"

// The ways to a correctly rounded quotient of two finite numbers. Each states its error bound where it is defined.
namespace divscale::recipes {

// What a fast path makes of any operands.
struct Attempt {
  Bool out_of_range;
  Bits quotient;
  // In range, but so near the middle between two floats that `quotient` may be the wrong one of them.
  Bool in_doubt = false;
  // The right one then, where the kernel has a way to tell.
  std::optional<Bits> second_look = {};
};

// Any width, any conformant device. Returns the magnitude.
Bits quotient_by_digits(const Format& format, const Bits& n, const Bits& d, Range range);

// f32, any conformant device. `reciprocal` is 1 / d as OpFDiv may give it, or better.
Attempt single_by_splitting(const Bits& n, const Bits& d, const Float& reciprocal);

// With a trusted Fma.
Attempt single_by_fma(const Bits& n, const Bits& d);
Attempt double_by_fma(const Bits& n, const Bits& d);

}  // namespace divscale::recipes
