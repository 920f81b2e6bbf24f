#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace divscale::recipes {

// The subnormal modes that some code runs under: several where entry points share it and disagree.
struct ModeSet {
  static constexpr uint8_t undeclared = 1;
  static constexpr uint8_t preserve = 2;
  static constexpr uint8_t flush = 4;

  uint8_t bits = 0;

  bool has(uint8_t mode) const { return (bits & mode) != 0; }
  bool is_mixed() const { return std::popcount(bits) > 1; }
  std::string_view suffix() const { return is_mixed() ? "_by_entry" : has(flush) ? "_flush" : "_preserve"; }
  bool operator==(const ModeSet&) const = default;
};

// Likewise the ways that it rounds. Empty counts as nearest even.
struct RoundingSet {
  static constexpr uint8_t nearest_even = 1;
  static constexpr uint8_t toward_zero = 2;

  uint8_t bits = 0;

  bool has(uint8_t rounding) const { return (bits & rounding) != 0; }
  bool is_mixed() const { return std::popcount(bits) > 1; }
};

}  // namespace divscale::recipes
