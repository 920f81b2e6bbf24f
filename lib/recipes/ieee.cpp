// NVIDIA issues logic, comparisons and selects at half the rate of float arithmetic, so this flushes by a product
// where it can.
#include "recipes/ieee.h"

#include "recipes/own_nans.h"
#include "recipes/preserving.h"

namespace divscale::recipes::ieee {
namespace {

Float read_as_float(const Setting& s, const Real& x) { return s.format.as_float(s.read(x)); }

// A subnormal sum is exact, so none rounds up to a normal number. The factor takes it to a zero of its sign on any
// device. It is not 0 itself, since Mesa folds that product to +0.
Bits flushed_sum(const Format& f, const Float& sum) {
  const Float vanished = sum * f.as_float(f.power_of_two(-2 * f.precision()));
  return Format::as_bits(select(abs(sum) < f.as_float(f.smallest_normal()), vanished, sum));
}

// Devices differ on whether a result just below the normals rounds up to one, but agree on twice that result. Of the
// values up to twice the smallest normal, only that bound survives the mask. Where doubling an operand overflows, the
// result is zero, or an addend, or far above the subnormals, and the device has it right.
Float flushed_result(const Format& f, const Float& result, const Float& doubled) {
  const Float boundary_or_zero = f.as_float(Format::as_bits(doubled) & (f.sign_bit() | 2 * f.smallest_normal()));
  return select(abs(doubled) < f.as_float(2 * f.smallest_normal() + 1),
                boundary_or_zero * f.as_float(f.power_of_two(-1)), result);
}

// The second factor is the one to double, as it is more often uniform.
Float flushed_product(const Setting& s, const Real& a, const Real& b) {
  const Float x = read_as_float(s, a);
  const Float y = read_as_float(s, b);
  return flushed_result(s.format, x * y, x * (y + y));
}

}  // namespace

Bits add(const Setting& s, const Real& a, const Real& b) {
  const Float sum = read_as_float(s, a) + read_as_float(s, b);
  return with_own_nans(
      s, {a, b}, s.mode.flushes() ? flushed_sum(s.format, sum) : preserving::add(s.format, a, b, Format::as_bits(sum)));
}

Bits multiply(const Setting& s, const Real& a, const Real& b) {
  return with_own_nans(
      s, {a, b}, s.mode.flushes() ? Format::as_bits(flushed_product(s, a, b)) : preserving::multiply_singles(a, b));
}

Bits multiply_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Format& f = s.format;
  if (!s.mode.flushes()) return with_product_sum_nans(s, a, b, c, preserving::multiply_add(f, a, b, c));
  const Float x = read_as_float(s, a);
  const Float y = read_as_float(s, b);
  const Float z = read_as_float(s, c);
  return with_product_sum_nans(s, a, b, c, Format::as_bits(flushed_result(f, fma(x, y, z), fma(x, y + y, z + z))));
}

Bits multiply_then_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Float product = flushed_product(s, a, b);
  return with_product_sum_nans(s, a, b, c, is_nan_alone(s, Format::as_bits(product)),
                               flushed_sum(s.format, product + read_as_float(s, c)));
}

}  // namespace divscale::recipes::ieee
