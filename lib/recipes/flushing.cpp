// Devices differ on underflow: some keep a subnormal result, some flush it before rounding and some after. So a tiny
// result is computed again, scaled up to where they all agree. The scaled result may overflow, but only when a select
// discards it.
#include "recipes/flushing.h"

#include "recipes/divide.h"

namespace divscale::recipes::flushing {
namespace {

Float power_of_two(const Format& f, int exponent) { return f.as_float(f.power_of_two(exponent)); }

// x / 2^k, or a zero of its sign if that is not normal.
Float scaled_down(const Format& f, const Float& x, int k) {
  return x * select(abs(x) < power_of_two(f, 1 - f.bias() + k), f.as_float(0), power_of_two(f, -k));
}

}  // namespace

// Both factors of a tiny product are below 2, unless one is zero. So b may lose the top bit of its exponent, and then
// doubles without overflow.
Bits multiply(const Format& f, const Bits& a, const Bits& b) {
  const Float product = f.as_float(a) * f.as_float(b);
  const Float doubled = f.as_float(a) * (f.as_float(b & (f.all_bits() - f.power_of_two(1))) * power_of_two(f, 1));
  return Format::as_bits(
      select(abs(product) < f.as_float(f.smallest_normal() + 1), scaled_down(f, doubled, 1), product));
}

// No quotient rounds up to a power of two, so the operands' bits tell which are tiny. The device's may be a little off,
// and it may flush the reciprocal of a huge divisor.
Bits divide(const Setting& s, const Real& n, const Real& d) {
  const Format& f = s.format;
  const Float scale = select(f.exponent(d) >= 2 * f.bias() - 1, power_of_two(f, -2), power_of_two(f, 0));
  const Bits quotient = Format::as_bits(f.as_float(n) * scale / (f.as_float(d) * scale));
  const Bits sign = f.sign(n ^ d);
  return emit::first_match<Bits>(
      {
          {is_special_division(s, n, d), special_quotient(s, n, d)},
          {f.magnitude(n) + (f.one() - f.smallest_normal()) < f.magnitude(d), sign},
          {f.is_zero_or_subnormal(quotient), sign | f.smallest_normal()},
      },
      quotient);
}

// If c or the result reaches `small`, the sum's last place is normal, and a tiny product is too small to count. If
// neither does, b is below `largest_factor` unless a is zero.
Bits multiply_add(const Format& f, const Bits& a, const Bits& b, const Bits& c) {
  const int k = 2 * f.precision() + 2;
  const Float small = power_of_two(f, 1 - f.bias() + k);
  const Float largest_factor = power_of_two(f, k + 2);
  const Float lowest_factor = f.as_float(f.sign_bit() | f.power_of_two(k + 2));
  const Float scale = power_of_two(f, k);
  const Float sum = fma(f.as_float(a), f.as_float(b), f.as_float(c));
  const Float scaled =
      fma(f.as_float(a), clamp(f.as_float(b), lowest_factor, largest_factor) * scale, f.as_float(c) * scale);
  return Format::as_bits(select(abs(sum) < small && abs(f.as_float(c)) < small, scaled_down(f, scaled, k), sum));
}

}  // namespace divscale::recipes::flushing
