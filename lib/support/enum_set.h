#pragma once

#include <bit>
#include <cstdint>

namespace divscale {

template <typename Enum>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(Enum member) : bits_(static_cast<uint16_t>(1U << static_cast<unsigned>(member))) {}
  bool operator==(const EnumSet&) const = default;

  constexpr EnumSet operator|(EnumSet other) const { return of_bits(bits_ | other.bits_); }
  constexpr EnumSet operator&(EnumSet other) const { return of_bits(bits_ & other.bits_); }
  constexpr EnumSet without(EnumSet other) const { return of_bits(bits_ & ~other.bits_); }
  bool has(EnumSet members) const { return members.without(*this).is_empty(); }
  bool is_empty() const { return bits_ == 0; }
  bool is_mixed() const { return std::popcount(bits_) > 1; }
  Enum first() const { return static_cast<Enum>(std::countr_zero(bits_)); }
  EnumSet rest() const { return without(first()); }

  // Lowered modules and stored profiles hold these, and later runs read them: they must not change.
  uint32_t bits() const { return bits_; }
  static constexpr EnumSet of_bits(uint64_t bits) {
    EnumSet set;
    set.bits_ = static_cast<uint16_t>(bits);
    return set;
  }

 private:
  uint16_t bits_ = 0;
};

}  // namespace divscale
