#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace divscale::softfloat {

// Exact code treats Undeclared as Preserve, and float controls leave Undeclared code to the device. Only a guest can
// ask for FlushInputs or FlushResults.
enum class Denorm : uint8_t { Undeclared, Preserve, Flush, FlushInputs, FlushResults };
enum class Rounding : uint8_t { NearestEven, TowardZero, Up, Down };

constexpr bool flushes_inputs(Denorm denorm) { return denorm == Denorm::Flush || denorm == Denorm::FlushInputs; }
constexpr bool flushes_results(Denorm denorm) { return denorm == Denorm::Flush || denorm == Denorm::FlushResults; }

constexpr Denorm denorm_that_flushes(bool inputs, bool results) {
  if (inputs) return results ? Denorm::Flush : Denorm::FlushInputs;
  return results ? Denorm::FlushResults : Denorm::Preserve;
}

// The bits of the guest's MODE register that have no equivalent in SPIR-V.
struct Switches {
  bool ieee = true;        // signalling NaNs are quieted
  bool dx10_clamp = true;  // the clamp modifier makes zero of a NaN
  bool fp16_ovfl = false;  // a half overflows to the largest finite one

  bool operator==(const Switches&) const = default;
};

// How one operation treats its operands and its result.
struct FloatMode {
  Denorm denorm = Denorm::Preserve;
  Rounding rounding = Rounding::NearestEven;
  Switches switches = {};

  bool flushes() const { return denorm == Denorm::Flush; }
  bool flushes_inputs() const { return softfloat::flushes_inputs(denorm); }
  bool flushes_results() const { return softfloat::flushes_results(denorm); }
  bool is_nearest() const { return rounding == Rounding::NearestEven; }
};

// As in the names of helpers.
constexpr std::string_view suffix_of(Denorm denorm) {
  return std::array{"", "_preserve", "_flush", "_keep_results", "_keep_inputs"}[static_cast<size_t>(denorm)];
}
constexpr std::string_view suffix_of(Rounding rounding) {
  return std::array{"", "_rtz", "_rtp", "_rtn"}[static_cast<size_t>(rounding)];
}

inline std::string suffix_of(Switches switches) {
  const auto [ieee, dx10_clamp, fp16_ovfl] = switches;  // so that a new field is a compile error here
  return std::string(ieee ? "" : "_noieee").append(dx10_clamp ? "" : "_nodx10").append(fp16_ovfl ? "_ovfl" : "");
}

inline std::string suffix_of(FloatMode mode) {
  const auto [denorm, rounding, switches] = mode;
  return std::string(suffix_of(denorm)).append(suffix_of(rounding)).append(suffix_of(switches));
}

}  // namespace divscale::softfloat
