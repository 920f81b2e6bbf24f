#pragma once

#include "recipes/unpacked.h"

// The ways to a correctly rounded quotient of two finite numbers. Each states its error bound where it is defined.
namespace divscale::recipes {

// A quotient, and whether it lay too near the middle between two floats for the kernel to tell which is nearer.
struct Attempt {
  Bits quotient;
  Bool in_doubt;
};

// Any width, any conformant device. Returns the magnitude.
Bits quotient_by_digits(const Format& format, const Bits& n, const Bits& d, Range range);

// Everyday f32 operands, any conformant device. `reciprocal` is 1 / d as OpFDiv may give it, or better.
Attempt quotient_by_splitting(const Bits& n, const Bits& d, const Float& reciprocal);

// Everyday f32 or f64 operands, with a trusted Fma.
Attempt quotient_by_fma(const Format& format, const Bits& n, const Bits& d);

}  // namespace divscale::recipes
