// The binary formats as the oracle sees them. Nothing in this folder is shared with the recipes.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

namespace divscale::judge {

using Encoding = uint64_t;
using Operands = std::array<Encoding, 4>;

struct Format {
  unsigned width;
  // M, B, GAP, K and TINY of docs/division.md, and the manual's TINY.
  int fraction_bits;
  int bias;
  int gap = 0;
  int scale = 0;
  int tiny = 0;
  int manual_tiny = 0;

  std::string name() const { return "f" + std::to_string(width); }
  int precision() const { return fraction_bits + 1; }
  int max_exponent() const { return 2 * bias + 1; }

  Encoding sign_bit() const { return Encoding{1} << (width - 1); }
  Encoding all_bits() const { return sign_bit() | (sign_bit() - 1); }
  Encoding smallest_normal() const { return Encoding{1} << fraction_bits; }
  Encoding fraction_mask() const { return smallest_normal() - 1; }
  Encoding quiet_bit() const { return smallest_normal() >> 1; }
  Encoding pack(int exponent, Encoding fraction = 0) const {
    return static_cast<Encoding>(exponent) << fraction_bits | fraction;
  }
  Encoding one() const { return pack(bias); }
  Encoding infinity() const { return pack(max_exponent()); }
  Encoding qnan() const { return sign_bit() | infinity() | quiet_bit(); }

  Encoding sign(Encoding x) const { return x & sign_bit(); }
  Encoding magnitude(Encoding x) const { return x & (sign_bit() - 1); }
  Encoding fraction(Encoding x) const { return x & fraction_mask(); }
  int exponent(Encoding x) const { return static_cast<int>(magnitude(x) >> fraction_bits); }
  Encoding significand(Encoding x) const { return fraction(x) | (exponent(x) == 0 ? 0 : smallest_normal()); }

  bool is_zero(Encoding x) const { return magnitude(x) == 0; }
  bool is_subnormal(Encoding x) const { return exponent(x) == 0 && !is_zero(x); }
  bool is_finite(Encoding x) const { return magnitude(x) < infinity(); }
  bool is_infinite(Encoding x) const { return magnitude(x) == infinity(); }
  bool is_nan(Encoding x) const { return magnitude(x) > infinity(); }

  // Exact, since every format fits in a double.
  double value(Encoding x) const {
    double result = is_nan(x) ? std::numeric_limits<double>::quiet_NaN() : std::numeric_limits<double>::infinity();
    if (is_finite(x))
      result = std::ldexp(static_cast<double>(significand(x)), std::max(exponent(x), 1) - bias - fraction_bits);
    return sign(x) != 0 ? -result : result;
  }

  std::string hex(Encoding x) const {
    std::string text;
    for (; x != 0 || text.size() < width / 4; x >>= 4) text.insert(text.begin(), "0123456789abcdef"[x & 15]);
    return text;
  }
};

inline constexpr Format f16{16, 10, 15};
inline constexpr Format f32{32, 23, 127, 96, 64, 24, 23};
inline constexpr Format f64{64, 52, 1023, 768, 128, 53, 53};
inline constexpr std::array formats{f16, f32, f64};

}  // namespace divscale::judge
