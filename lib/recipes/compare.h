#pragma once

#include "recipes/setting.h"

// The order of floats, from their bits.
namespace divscale::recipes {

// A comparison, as the set of outcomes for which it holds.
struct Relation {
  static constexpr unsigned less = 1;
  static constexpr unsigned equal = 2;
  static constexpr unsigned greater = 4;
  static constexpr unsigned unordered = 8;
};

// As in "less_greater".
std::string relation_name(unsigned relation);

// Whether `relation` holds between a and b, given how they compare if neither is a NaN.
Bool holds(const Format& format, unsigned relation, const Bits& a, const Bits& b, const Bool& less,
           const Bool& greater);

// A NaN loses to any number, and -0 is below +0.
Bits minimum(const Setting& setting, const Bits& a, const Bits& b);
Bits maximum(const Setting& setting, const Bits& a, const Bits& b);
Bits clamped(const Setting& setting, const Bits& x, const Bits& lowest, const Bits& highest);

// Whether the setting's relation holds.
Bool compare(const Setting& setting, const Bits& a, const Bits& b);

}  // namespace divscale::recipes
