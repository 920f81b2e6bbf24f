// The sums here that use no KernelArithmetic are exact, so every device agrees on them.
#include "recipes/powers.h"

#include "recipes/coefficients.h"
#include "recipes/convert.h"
#include "recipes/kernel_arithmetic.h"
#include "recipes/own_nans.h"

namespace divscale::recipes {
namespace {

// 2^x = 2^n * 2^f, with n the nearest integer and f in [-1/2, 1/2]. The error is at most 0.80 ulp. A NaN gives junk.
Bits power_of_single(const Setting& s, const Bits& x) {
  const KernelArithmetic kernel(s);
  // From 128 up, the result is the bits of 2^128, which are those of infinity.
  const Float limited = single.as_float(Bits(as_uint(min(as_int(x[0]), as_int(Bits(single.number(128, 0))[0])))));
  const Float n = kernel.nearest_integer(limited);
  const Float f = limited - n;
  const Float power = kernel.add_product(kernel.polynomial(coefficients::power, f), f, single_constant(1));
  const Bits scaled = Format::as_bits(power) + (low_bits_of_integer(n) << single.fraction_bits());
  return select(x > (single.sign_bit() | single.number(126, 0)), 0, scaled);
}

// x = 2^k * (1 + f), with 1 + f between the roots of 1/2 and 2. The error is at most 1.24 ulp. x is a positive normal
// number.
Bits logarithm_of_single(const Setting& s, const Bits& x) {
  constexpr uint64_t root_of_half = 0x3f3504f3;
  constexpr float first_whole = 0x1p23F;
  const KernelArithmetic kernel(s);
  const Bits moved = x + (single.one() - root_of_half);
  const Float f = single.as_float((moved & single.fraction_mask()) + root_of_half) - single_constant(1);
  const Float k = single.as_float((moved >> single.fraction_bits()) + Format::as_bits(single_constant(first_whole))) -
                  single_constant(first_whole + static_cast<float>(single.bias()));
  const Bits sum = Format::as_bits(
      kernel.add_whole_number(kernel.add_product(kernel.polynomial(coefficients::logarithm, f), f, f), k));
  // A trusted Fma may give a zero of either sign.
  return select(Bool(s.trusts_fma()) && x == single.one(), 0, sum);
}

// The f32 kernel lands on a tie between two halves four times, and each time the true power lies just above it.
Bits power_of_half(const Setting& s, const Real& x) {
  const Bits power = power_of_single(s, widen_half(s, x));
  const Bits finite = lesser(power, single.largest()) | Bits(one_if((power & single.fraction_mask()) != 0));
  return select(x == s.format.infinity(), x, narrow_finite(single, s, finite));
}

}  // namespace

Bits power_of_two(const Setting& s, const Real& x) {
  return select(is_nan_alone(s, x), s.passed(x), s.format.width() == 16 ? power_of_half(s, x) : power_of_single(s, x));
}

Bits logarithm(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Bits finite =
      f.width() == 16 ? narrow_finite(single, s, logarithm_of_single(s, widen_half(s, x))) : logarithm_of_single(s, x);
  const uint64_t of_zero = f.sign_bit() | (s.mode.switches.fp16_ovfl ? f.largest() : f.infinity());
  const Bits nan = s.any_nan ? f.default_nan() : select(f.is_nan(x), s.passed(x), f.default_nan());
  return emit::first_match<Bits>({{s.reads_zero(x), of_zero}, {x < f.infinity(), finite}, {x == f.infinity(), x}}, nan);
}

}  // namespace divscale::recipes
