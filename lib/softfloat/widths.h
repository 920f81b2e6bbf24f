#pragma once

#include <array>

namespace divscale::softfloat {

inline constexpr std::array<unsigned, 3> float_widths = {16, 32, 64};

constexpr bool is_float_width(unsigned width) { return width == 16 || width == 32 || width == 64; }

template <typename T>
class PerWidth {
 public:
  T& operator[](unsigned width) { return values_[width / 32]; }
  const T& operator[](unsigned width) const { return values_[width / 32]; }

 private:
  std::array<T, float_widths.size()> values_{};
};

}  // namespace divscale::softfloat
