#pragma once

#include <cstdint>
#include <string>

namespace divscale::recipes {

enum class Denorm : uint8_t { Preserve, Flush };
enum class Rounding : uint8_t { NearestEven, TowardZero };

// How one operation treats its operands and its result.
struct FloatMode {
  Denorm denorm = Denorm::Preserve;
  Rounding rounding = Rounding::NearestEven;

  bool flushes() const { return denorm == Denorm::Flush; }
  std::string suffix() const {
    return std::string(flushes() ? "_flush" : "_preserve") + (rounding == Rounding::TowardZero ? "_rtz" : "");
  }
};

}  // namespace divscale::recipes
