// What a translator says of the guest's modes: in options, and in a marker's suffix.
#pragma once

#include <optional>
#include "softfloat/float_mode.h"
#include "softfloat/widths.h"

namespace divscale::ops {

using softfloat::Denorm;
using softfloat::FloatMode;

// The guest's MODE register, with the bits that do not affect arithmetic cleared.
class ModeRegister {
 public:
  explicit constexpr ModeRegister(uint32_t bits) : bits_(bits & 0x8003ff) {}

  // From hexadecimal digits, with or without 0x.
  static std::optional<ModeRegister> parse(std::string_view text);

  uint32_t bits() const { return bits_; }
  FloatMode at(unsigned width) const;

 private:
  uint32_t bits_;
};

// The end of a marker's name: nothing, "_preserve", "_flush" or "_modeHEX".
struct Suffix {
  Denorm denorm = Denorm::Undeclared;
  std::optional<ModeRegister> mode = {};

  static std::optional<Suffix> parse(std::string_view text);
  std::string text() const;
};

enum class Generation : uint8_t { Gfx10, Gfx7 };

// The guest as the options describe it.
struct Guest {
  Generation generation = Generation::Gfx10;
  softfloat::PerWidth<Denorm> denorm = {};
  std::optional<ModeRegister> mode = {};

  // Takes each field from the first source that sets it: the suffix, then `denorm`, then `mode`. If none sets the
  // subnormal mode, it is Undeclared, and the module decides.
  FloatMode mode_at(unsigned width, const Suffix& suffix = {}) const;
};

}  // namespace divscale::ops
