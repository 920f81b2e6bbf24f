#pragma once

#include <span>

#include "ops/variant.h"

// How far from the subnormals a value is known to stay. Where no operand and no result can be one, every device and
// every mode agree, and the device's own instruction needs no test.
namespace divscale::analysis {

using softfloat::Format;

// Holds for every component, unless it is a NaN. `least` and `quantum` are never above 0, so they also hold for the
// partial results of a driver that reassociates.
struct Bound {
  static constexpr int unknown = 1 << 16;

  int least = -unknown;    // the value is zero, or its magnitude is at least 2^least
  int quantum = -unknown;  // it is a multiple of 2^quantum
  int ceiling = unknown;   // its magnitude is below 2^ceiling
  bool is_nonzero = false;
  bool is_number = false;   // it is no NaN
  bool is_product = false;  // a driver may add it unrounded, with twice the precision

  bool is_known() const { return least != -unknown || is_number; }
};

bool is_no_subnormal(const Bound& bound, const Format& format);

// To and from what a recipe can use.
softfloat::Facts facts_of(const Bound& bound, const Format& format);
Bound bound_with(softfloat::Facts facts, const Format& format);

Bound bound_of_constant(const Format& format, uint64_t bits);
Bound bound_of_converted_integer(unsigned integer_width);

// Of a value that may be any of some.
Bound either(std::span<const Bound> bounds);

// Of the device's own operation. None if a subnormal may be involved.
std::optional<Bound> bound_of_native(ops::Operation operation, const Format& format, std::span<const Bound> operands);

// Of an exact or a controlled operation, whatever its operands.
Bound bound_under(ops::Denorms denorms, ops::Operation operation, const Format& format);

}  // namespace divscale::analysis
