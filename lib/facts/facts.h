// The lattice: all that is known of one value.
#pragma once

#include <optional>

#include "softfloat/format.h"

namespace divscale::facts {

using softfloat::Format;

// Where a value comes from. Past the first, it is a constant only by rare chance.
enum class Source : uint8_t {
  Any,
  Host,  // integer code on what the host supplies, so likely the same in all lanes
  Lane,  // another load of floats, or the shader's own arithmetic
};

// An integer has facts too, as the float that its bits would be, since emulators keep floats in integer registers.
struct Facts {
  static constexpr int unbounded = 1 << 16;

  // These bounds apply unless the value is a NaN. `least` and `quantum` are never above 0, so they also hold for the
  // partial results of a driver that reassociates.
  int least = -unbounded;    // it is zero, or its magnitude is at least 2^least
  int quantum = -unbounded;  // it is a multiple of 2^quantum
  int ceiling = unbounded;   // its magnitude is below 2^ceiling

  bool is_nonzero = false;
  bool is_number = false;   // it is no NaN
  bool is_product = false;  // a driver may add it unrounded, with twice the precision
  bool is_opaque = false;   // no driver's compiler can find a constant in it
  bool is_settled =
      false;  // the device's arithmetic would read it as it is: it is no subnormal, or such arithmetic made it
  bool is_estimate = false;  // it may come straight from the device's reciprocal, root, power or logarithm
  Source source = Source::Any;
  uint8_t readers = 0;  // at a site: how many of the function's sites read this value, as far as a byte counts
  std::optional<uint64_t> constant = {};

  bool operator==(const Facts&) const = default;
};

Facts facts_of_constant(const Format& format, uint64_t bits);

// What holds of a value that may be either of two.
Facts join(const Facts& a, const Facts& b);

// Widens each bound that changed in a loop to the next threshold that recipes care about, so that the analysis ends.
Facts widened(const Facts& before, Facts after, const Format& format);

inline int least_normal(const Format& f) { return 1 - f.bias(); }
inline bool is_no_subnormal(const Facts& facts, const Format& f) { return facts.least >= least_normal(f); }

// The facts that a recipe can use.
inline softfloat::Known known_of(const Facts& facts, const Format& f) {
  return {is_no_subnormal(facts, f), facts.is_number, facts.is_number && facts.ceiling <= f.bias() + 1};
}

}  // namespace divscale::facts
