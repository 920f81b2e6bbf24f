#pragma once

#include "emit/bits.h"

namespace divscale::softfloat {

using emit::Bits;
using emit::Bool;
using emit::Float;
using emit::Int;
using emit::Uint;

// Facts about a value that let a recipe skip tests.
struct Known {
  bool is_flushed = false;  // it is no subnormal
  bool is_number = false;   // it is no NaN
  bool is_finite = false;   // it is neither a NaN nor an infinity

  bool operator==(const Known&) const = default;
};

// What holds of a value that may be either of two.
constexpr Known operator&(Known a, Known b) {
  return {a.is_flushed && b.is_flushed, a.is_number && b.is_number, a.is_finite && b.is_finite};
}

// A float's bits, with what is known of them. Anything computed from it is plain bits again.
struct Real : Bits {
  Real(Bits bits, Known facts = {}) : Bits(std::move(bits)), known(facts) {}
  Real(uint64_t bits) : Bits(bits) {}

  Known known;
};

// An IEEE 754 binary format, and the questions that bits alone can answer about its values.
class Format {
 public:
  explicit constexpr Format(unsigned width) : width_(static_cast<int>(width)) {}

  constexpr int width() const { return width_; }
  constexpr int fraction_bits() const { return width_ == 64 ? 52 : width_ == 32 ? 23 : 10; }
  constexpr int precision() const { return fraction_bits() + 1; }
  constexpr int special_exponent() const { return (1 << (width_ - precision())) - 1; }
  constexpr int bias() const { return special_exponent() / 2; }

  constexpr size_t words() const { return width_ == 64 ? 2 : 1; }
  constexpr emit::Type bits_type() const { return width_ == 64 ? emit::Type::Pair : emit::Type::Word; }
  emit::Type float_type() const;
  std::string suffix() const { return "_f" + std::to_string(width_); }

  constexpr uint64_t sign_bit() const { return uint64_t{1} << (width_ - 1); }
  constexpr uint64_t all_bits() const { return 2 * (sign_bit() - 1) + 1; }
  constexpr uint64_t smallest_normal() const { return uint64_t{1} << fraction_bits(); }
  constexpr uint64_t fraction_mask() const { return smallest_normal() - 1; }
  constexpr uint64_t quiet_bit() const { return smallest_normal() / 2; }
  constexpr uint64_t infinity() const { return sign_bit() - smallest_normal(); }
  constexpr uint64_t largest() const { return infinity() - 1; }
  constexpr uint64_t default_nan() const { return sign_bit() | infinity() | quiet_bit(); }
  constexpr uint64_t power_of_two(int exponent) const {
    return static_cast<uint64_t>(bias() + exponent) << fraction_bits();
  }
  constexpr uint64_t one() const { return power_of_two(0); }

  Int exponent(const Bits& x) const;  // the field, as stored
  Bits in_exponent_field(const Int& x) const { return Bits(as_uint(x)).resized(words()) << fraction_bits(); }
  Bits sign(const Bits& x) const { return x & sign_bit(); }
  Bits sign_if(const Bool& negative) const { return select(negative, Bits(sign_bit()), Bits(0)); }
  Bits magnitude(const Bits& x) const { return x & (sign_bit() - 1); }
  Bits quiet(const Bits& x) const { return x | quiet_bit(); }

  Bool is_negative(const Bits& x) const { return sign(x) != 0; }
  // Multiplying by 6 drops only the sign. Lavapipe 26 may turn a mask or a shift into a float comparison that flushes.
  Bool is_zero(const Bits& x) const { return (width() == 32 ? x * 6 : magnitude(x)) == 0; }
  Bool is_zero_or_subnormal(const Bits& x) const { return (x & infinity()) == 0; }
  Bool is_subnormal(const Bits& x) const { return magnitude(x) - 1 < fraction_mask(); }
  Bool is_finite(const Real& x) const { return x.known.is_finite ? true : magnitude(x) < infinity(); }
  Bool is_infinite(const Real& x) const { return x.known.is_finite ? false : magnitude(x) == infinity(); }
  Bool is_nan(const Real& x) const { return x.known.is_number ? false : magnitude(x) > infinity(); }
  Bool is_signalling(const Real& x) const {
    return x.known.is_number ? false : magnitude(x ^ quiet_bit()) > (infinity() | quiet_bit());
  }

  // A subnormal becomes a zero of its sign.
  Real flushed(const Real& x) const {
    if (x.known.is_flushed) return x;
    return {select(is_zero_or_subnormal(x), sign(x), x), {true, x.known.is_number, x.known.is_finite}};
  }

  // Whether any of the values has a magnitude outside [2^lowest, 2^(lowest + count)). `count` is a power of two, which
  // makes the test one subtraction a value and one mask for all.
  Bool any_outside(std::initializer_list<Bits> values, int lowest, int count) const;

  // The everyday range is the middle quarter of the exponents, 2^-32 to 2^32 for f32; other values are unusual. No
  // product or quotient of two everyday values, and no remainder of one, overflows or comes near the subnormals.
  constexpr int everyday_exponents() const { return (bias() + 1) / 2; }
  Bool any_unusual(std::initializer_list<Bits> values) const {
    return any_outside(values, -everyday_exponents() / 2, everyday_exponents());
  }

  Float as_float(const Bits& x) const;
  static Bits as_bits(const Float& x);

  // The bits of a significand times a power of two, which must be exact and normal.
  uint64_t number(uint64_t significand, int exponent) const;

 private:
  int width_;
};

inline constexpr Format single(32);

}  // namespace divscale::softfloat
