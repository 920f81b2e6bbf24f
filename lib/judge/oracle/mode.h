// The guest's MODE register as the oracle reads it.
#pragma once

#include "judge/oracle/format.h"

namespace divscale::judge {

enum class Mode { preserve, flush };
inline constexpr std::array modes{Mode::preserve, Mode::flush};
inline std::string mode_name(Mode mode) { return mode == Mode::flush ? "flush" : "preserve"; }

// The first four in the register's order.
enum class Direction { nearest_even, up, down, toward_zero, nearest_away };

struct Register {
  uint32_t bits = 0x3f0;

  Direction rounding(const Format& f) const { return static_cast<Direction>(bits >> field(f) & 3); }
  bool keeps_inputs(const Format& f) const { return has(4 + field(f)); }
  bool keeps_results(const Format& f) const { return has(5 + field(f)); }
  bool dx10_clamp() const { return has(8); }
  bool ieee() const { return has(9); }
  bool fp16_ovfl() const { return has(23); }

  // The same, but even the instructions that always flush keep their subnormals, as --fast lets them.
  Register never_flushing() const { return {bits | 0xf0 | 1U << never_flushes}; }

  Register with(const Format& f, Mode mode) const {
    return with_field(4 + field(f), mode == Mode::flush && !has(never_flushes) ? 0 : 3);
  }
  Register with(const Format& f, Direction rounding) const {
    return with_field(field(f), static_cast<uint32_t>(rounding));
  }

  std::string hex() const { return Format{4, 0, 0}.hex(bits); }

 private:
  static constexpr int never_flushes = 31;  // no bit of the real register

  static int field(const Format& f) { return f.width == 32 ? 0 : 2; }
  bool has(int bit) const { return (bits >> bit & 1) != 0; }
  Register with_field(int place, uint32_t value) const { return {(bits & ~(3U << place)) | value << place}; }
};

}  // namespace divscale::judge
