#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace divscale::softfloat {

// Exact code takes Undeclared as Preserve. Float controls leave such code to the device.
enum class Denorm : uint8_t { Undeclared, Preserve, Flush };
enum class Rounding : uint8_t { NearestEven, TowardZero };

// How one operation treats its operands and its result.
struct FloatMode {
  Denorm denorm = Denorm::Preserve;
  Rounding rounding = Rounding::NearestEven;

  bool flushes() const { return denorm == Denorm::Flush; }
};

// As in the names of markers and helpers.
constexpr std::string_view suffix_of(Denorm denorm) {
  return std::array{"", "_preserve", "_flush"}[static_cast<size_t>(denorm)];
}
constexpr std::string_view suffix_of(Rounding rounding) { return rounding == Rounding::TowardZero ? "_rtz" : ""; }

inline std::string suffix_of(FloatMode mode) {
  const auto [denorm, rounding] = mode;  // so that a new field is a compile error here
  return std::string(suffix_of(denorm)).append(suffix_of(rounding));
}

}  // namespace divscale::softfloat
