#pragma once

#include "softfloat/float_mode.h"
#include "softfloat/format.h"

namespace divscale::softfloat {

// What a caller has established about its values. The integer recipes take it, and so serve as their own fast paths.
enum class Range : uint8_t {
  Normal,  // operands and result are normal numbers
  Any,
};

// The fewest bits that a result keeps below its last place until it is rounded. The lowest is sticky.
inline constexpr int least_guard_bits = 2;

// A magnitude whose significand has its leading one at bit `fraction_bits + guard_bits`, which is worth
// 2^(exponent - bias). The exponent may lie outside the format's.
struct Unpacked {
  Int exponent;
  Bits significand;
  int guard_bits = 0;
};

// A zero comes out as some tiny number.
Unpacked unpack(const Format& format, const Bits& x, Range range);

// Cheaper, for callers that normalize later anyway: a subnormal keeps its leading zeros, and a zero is all zeros.
Unpacked unpack_as_stored(const Format& format, const Bits& x, Range range);

// `sign` is the result's sign bit, in its place. rounds_away says whether the mode rounds away from zero, and
// overflowed gives the magnitude of a result that overflows.
Bool rounds_away(const Format& format, FloatMode mode, const Bits& sign);
Bits overflowed(const Format& format, FloatMode mode, const Bits& sign);

// The only place where the integer recipes round. The significand has room for a carry.
Bits round_and_pack(const Format& format, FloatMode mode, const Bits& sign, const Unpacked& x, Range range);

}  // namespace divscale::softfloat
