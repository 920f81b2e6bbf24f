#include "recipes/native_estimates.h"

#include <numbers>

#include "recipes/kernel_arithmetic.h"
#include "recipes/own_nans.h"

// At a zero or an infinity the estimate is already right, and the correction is a NaN. A minimum turns that NaN into a
// number that leaves the estimate as it is.
namespace divscale::recipes::native {

Bits reciprocal(const Setting& s, const Real& x) {
  const Float one = single_constant(1);
  const Float estimate = one / single.as_float(x);
  const Float error = min(fma(-single.as_float(x), estimate, one), one);
  const Bits result = Format::as_bits(fma(error, estimate, estimate));
  return s.any_nan ? result : select(is_nan_alone(s, x), s.passed(x), result);
}

// With e = 1 - x r^2, the result is r (1 + e / 2 + 3 e^2 / 8).
Bits reciprocal_root(const Setting& s, const Real& x) {
  const Float one = single_constant(1);
  const Float value = single.as_float(x);
  const Float estimate = apply(emit::Primitive::InverseSqrt, value);
  const Float root = value * estimate;
  const Float error = min(fma(fma(-value, estimate, root), estimate, fma(-root, estimate, one)), one);
  const Float series = fma(error, single_constant(0.375F), single_constant(0.5F));
  return with_root_nans(s, x, Format::as_bits(fma(estimate * error, series, estimate)));
}

// The correction is r (x - s^2) / 2, for estimates s of the root and r of its reciprocal. It is summed from terms of
// the root's size, since x - s^2 itself may underflow.
Bits square_root(const Setting& s, const Real& x) {
  const Float value = single.as_float(x);
  const Float reciprocal = apply(emit::Primitive::InverseSqrt, value);
  const Float root = apply(emit::Primitive::Sqrt, value);
  const Float correction = fma(root, fma(-root, reciprocal, single_constant(1)), fma(value, reciprocal, -root));
  return with_root_nans(s, x, Format::as_bits(fma(min(correction, root), single_constant(0.5F), root)));
}

}  // namespace divscale::recipes::native

namespace divscale::recipes::fast {
namespace {

// Whole turns come off exactly, which leaves an angle for which Vulkan promises its bound.
Float radians_of(const Real& x) {
  const Float turns = single.as_float(x);
  return (turns - apply(emit::Primitive::RoundEven, turns)) * single_constant(2 * std::numbers::pi_v<float>);
}

}  // namespace

Bits reciprocal(const Setting& s, const Real& x) {
  return Format::as_bits(s.format.as_float(s.format.one()) / s.format.as_float(x));
}

// NVIDIA looks only at a double's high word, and so takes some NaNs for an infinity.
Bits reciprocal_root(const Setting& s, const Real& x) {
  return select(Bool(s.format.width() == 64) && s.format.is_nan(x), x, estimate<emit::Primitive::InverseSqrt>(s, x));
}

// Vulkan leaves these undefined for a NaN, and the logarithm for a zero and below. SwiftShader gives numbers there.
Bits power_of_two(const Setting& s, const Real& x) {
  return select(is_nan_alone(s, x), x, estimate<emit::Primitive::Exp2>(s, x));
}

Bits logarithm(const Setting& s, const Real& x) {
  return emit::first_match<Bits>({{single.is_zero_or_subnormal(x), single.sign_bit() | single.infinity()},
                                  {x > single.infinity(), single.default_nan()}},
                                 estimate<emit::Primitive::Log2>(s, x));
}

Bits sine(const Setting& /*setting*/, const Real& x) {
  return select(single.is_zero(x), x, Format::as_bits(apply(emit::Primitive::Sin, radians_of(x))));
}

Bits cosine(const Setting& /*setting*/, const Real& x) {
  return Format::as_bits(apply(emit::Primitive::Cos, radians_of(x)));
}

}  // namespace divscale::recipes::fast
