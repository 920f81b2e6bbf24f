#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace divscale::recipes {

// A way to compute an operation, the cheapest first.
enum class Method : uint8_t {
  Fast,        // the device's own instruction, with AMD's zeros, infinities and NaNs but the device's last bit
  Native,      // the device's own instruction, or a few equivalent ones
  Flushed,     // as Native, on operands that are flushed first
  Guarded,     // as Native, with a rare branch where a subnormal may be involved
  Controlled,  // the device's own precision, held to a subnormal mode; only this and Fast are not exact
  TrustIeee,   // needs IEEE 754's add, multiply and Fma, but mends the subnormals itself
  TrustFma,    // needs an Fma that is fused and rounds to nearest even, and gives it only everyday numbers
  Portable,
};

// The methods that ask something of the device, which a profile has entries for.
inline constexpr std::array measured_methods = {Method::Fast,    Method::Native,    Method::Flushed,
                                                Method::Guarded, Method::TrustIeee, Method::TrustFma};

// As in profiles, findings and the names of helpers.
constexpr std::string_view name_of(Method method) {
  constexpr std::array names = {"fast",       "native",   "flushed",   "guarded",
                                "controlled", "trusting", "trust-fma", "portable"};
  return names[static_cast<size_t>(method)];
}

// Whether the method passes arbitrary operands to the device's float instructions, and takes their results as they are.
// It then needs SignedZeroInfNanPreserve, and operands of which the driver's compiler knows nothing.
constexpr bool relies_on_device(Method method) { return method < Method::Controlled || method == Method::TrustIeee; }

}  // namespace divscale::recipes
