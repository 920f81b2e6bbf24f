#pragma once

#include "softfloat/float_mode.h"
#include "softfloat/format.h"

namespace divscale::softfloat {

// What a caller has established about its values. The integer recipes take it, and so serve as their own fast paths.
enum class Range : uint8_t {
  Normal,  // operands and result are normal numbers
  Any,
};

// A magnitude whose significand has its leading one at a known bit, which is worth 2^(exponent - bias). The exponent
// may lie outside the format's.
struct Unpacked {
  Int exponent;
  Bits significand;
};

// The bits that a result keeps below its last place until it is rounded. The lowest is sticky.
inline constexpr int guard_bits = 2;

// Puts the leading one at bit `fraction_bits`. A zero comes out as some tiny number.
Unpacked unpack(const Format& format, const Bits& x, Range range);

// Cheaper, for callers that normalize later anyway: a subnormal keeps its leading zeros, and a zero is all zeros.
Unpacked unpack_as_stored(const Format& format, const Bits& x, Range range);

// The only place where the integer recipes round. `sign` is the result's sign bit, in its place. The leading one is at
// bit `fraction_bits + guard_bits`.
Bits round_and_pack(const Format& format, FloatMode mode, const Bits& sign, const Unpacked& x, Range range);

}  // namespace divscale::softfloat
