// What breaks games, and so must hold under --fast, on every device and after every cross-compiler.
#pragma once

#include <bit>

#include "judge/checks/marker_checks.h"

namespace divscale::judge {

inline std::vector<Check> checks_of_what_breaks_games() {
  const auto bits = [](float x) { return Encoding{std::bit_cast<uint32_t>(x)}; };
  const auto check = [](const char* marker, const Operands& x, const Answer& answer) {
    Check made = marker_named(marker).check({.format = f32, .guest_mode = Register{0x1c0}, .fast = true}, "marker");
    made.fixed_cases = 1;
    made.make_case = [x, answer](Generator& /*generator*/, uint64_t /*index*/) { return Case{x, answer}; };
    return made;
  };
  return {
      check("amd_mul_legacy_f32", {0, f32.infinity()}, {0}),
      check("amd_min_f32", {f32.qnan(), bits(1)}, {bits(1)}),
      check("amd_clamp_f32", {f32.qnan()}, {0}),
      check("amd_log_f32", {0}, {0xff800000}),
      check("amd_cvt_pkrtz_f16_f32", {bits(65520), 0}, {0x7bff}),
      check("amd_cvt_i32_f32", {bits(1e10F)}, {0x7fffffff}),
      check("amd_fract_f32", {bits(-1e-10F)}, {0x3f7fffff}),
      check("amd_sin_f32", {bits(1000.25F)}, {.value = bits(1), .match = Match::any_nan, .slack = 0x1p-11}),
  };
}

}  // namespace divscale::judge
