#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

inline Float single_number(uint64_t significand, int exponent) {
  return single.as_float(single.number(significand, exponent));
}

// a * b - c in f32, for a c that is near the product, from exact products of parts: it needs no fused Fma. The largest
// terms come first, and cancel.
class Remainder {
 public:
  Remainder(const Float& a, const Float& b, const Float& c)
      : a_(split(a)), b_(split(b)), leading_(fma(a_.low, b_.high, plus_low(a_.high, fma(a_.high, b_.high, -c)))) {}

  Float value() const { return plus_low(a_.low, leading_); }
  Float nudged(const Float& nudge) const { return plus_low(nudge, plus_low(a_.low, fma(nudge, b_.high, leading_))); }

 private:
  // Two floats of 12 significant bits each.
  struct Split {
    Float high;
    Float low;
    bool is_short;  // a constant whose low part is zero
  };

  static Split split(const Float& x) {
    const Float high = single.as_float(Format::as_bits(x) & 0xfffff000);
    return {high, x - high, emit::is_constant((Format::as_bits(x) & 0xfff).node(), 0)};
  }

  Float plus_low(const Float& factor, const Float& sum) const { return b_.is_short ? sum : fma(factor, b_.low, sum); }

  Split a_;
  Split b_;
  Float leading_;  // all but the product of the low parts
};

}  // namespace divscale::recipes
