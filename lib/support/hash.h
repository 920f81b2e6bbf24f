#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace divscale {

// FNV-1a. Unlike std::hash it is the same on every platform, so its values may be stored.
class Hash {
 public:
  Hash& add(uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) add_byte(static_cast<uint8_t>(number >> shift));
    return *this;
  }

  Hash& add(std::string_view text) {
    for (const char c : text) add_byte(static_cast<uint8_t>(c));
    return add(text.size());
  }

  uint64_t value() const { return state_; }

 private:
  void add_byte(uint8_t byte) { state_ = (state_ ^ byte) * 0x100000001b3; }

  uint64_t state_ = 0xcbf29ce484222325;
};

// A quick hash of a run of words, for tables in memory.
struct WordsHash {
  template <typename Words>
  size_t operator()(const Words& words) const {
    uint64_t state = 0;
    for (const uint32_t word : words) state = (state ^ (state >> 29) ^ word) * 0x9e3779b97f4a7c15;
    return static_cast<size_t>(state ^ (state >> 32));
  }
};

}  // namespace divscale
