#pragma once

#include <bit>
#include "softfloat/float_mode.h"

namespace divscale::ops {

using softfloat::Denorm;
using softfloat::Rounding;

template <typename Enum>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(Enum member) : bits_(static_cast<uint8_t>(1U << static_cast<unsigned>(member))) {}
  bool operator==(const EnumSet&) const = default;

  EnumSet operator|(EnumSet other) const { return of_bits(bits_ | other.bits_); }
  EnumSet without(EnumSet other) const { return of_bits(bits_ & ~other.bits_); }
  bool has(EnumSet members) const { return members.without(*this).is_empty(); }
  bool is_empty() const { return bits_ == 0; }
  bool is_mixed() const { return std::popcount(bits_) > 1; }
  Enum first() const { return static_cast<Enum>(std::countr_zero(bits_)); }
  EnumSet rest() const { return without(first()); }

  // Lowered modules hold these in their mode variables, and later runs read them: they must not change.
  uint32_t bits() const { return bits_; }

 private:
  static EnumSet of_bits(int bits) {
    EnumSet set;
    set.bits_ = static_cast<uint8_t>(bits);
    return set;
  }

  uint8_t bits_ = 0;
};

using Denorms = EnumSet<Denorm>;
using Roundings = EnumSet<Rounding>;

// The modes that some code runs under: several where entry points share it and disagree.
struct ModeSet {
  Denorms denorms = Denorm::Undeclared;
  Roundings roundings = Rounding::NearestEven;
  softfloat::Switches switches = {};

  bool operator==(const ModeSet&) const = default;
  softfloat::FloatMode first() const { return {denorms.first(), roundings.first(), switches}; }

  // Under an option, unless that is Undeclared.
  ModeSet with(Denorm imposed) const {
    return {imposed != Denorm::Undeclared ? imposed : denorms, roundings, switches};
  }

  // Those of a marker with this mode, which takes no more from the module than a subnormal mode that it lacks.
  ModeSet for_marker(softfloat::FloatMode own) const { return {with(own.denorm).denorms, own.rounding, own.switches}; }
};

}  // namespace divscale::ops
