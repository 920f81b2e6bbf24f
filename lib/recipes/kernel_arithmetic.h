// The rounded f32 operations of a polynomial kernel. Each is one trusted Fma, or else the same result from integers, so
// a kernel has the same bits on every device. The operands are finite, and the results are normal or zero.
#pragma once

#include <bit>
#include <span>

#include "recipes/setting.h"

namespace divscale::recipes {

class KernelArithmetic {
 public:
  explicit KernelArithmetic(const Setting& setting);

  // a * b + c, where the product is at most 3/4 of c in magnitude. Knowing that halves the work in integers. If c is
  // zero, so is the result, with either sign.
  Float add_product(const Float& a, const Float& b, const Float& c) const;

  // By Horner's rule. Each step must be one that add_product takes.
  Float polynomial(std::span<const float> coefficients, const Float& x) const;

  // A square that underflows comes out as some tiny number.
  Float square(const Float& x) const;

  // x + k, for a k that is zero or at least 4/3 of x in magnitude.
  Float add_whole_number(const Float& x, const Float& k) const;

  // Ties go to even.
  Float nearest_integer(const Float& x) const;

 private:
  bool has_fma() const { return setting_.method != Method::Portable; }

  Setting setting_;
};

inline Float single_constant(float x) { return single.as_float(std::bit_cast<uint32_t>(x)); }

// The low 22 bits of a small whole number, in two's complement. The sum is exact, and has them as its last places.
inline Bits low_bits_of_integer(const Float& n) { return Format::as_bits(n + single_constant(0x1.8p23F)); }

}  // namespace divscale::recipes
