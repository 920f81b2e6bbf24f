// Tiny operands are scaled up through their bits, so that the device never meets a subnormal, and the result is scaled
// down again. For other operands that gives junk, which a select discards.
#include "recipes/preserving.h"

#include <bit>

#include "recipes/remainder.h"

namespace divscale::recipes::preserving {
namespace {

// The bits of the smallest normal times 2^k.
uint64_t scaled_boundary(const Format& f, int k) { return f.power_of_two(1 - f.bias() + k); }

// A magnitude times 2^k. Adding to the exponent field gives a subnormal a leading one, which the Fma takes off again.
Float scaled_up(const Format& f, const Bits& magnitude, int k) {
  const Float moved = f.as_float(magnitude + f.in_exponent_field(k));
  const Float less_one = fma(moved, f.as_float(f.power_of_two(1)), f.as_float(f.sign_bit() | scaled_boundary(f, k)));
  // On bits, since a float minimum may change the sign of a zero.
  if (f.width() == 32) return f.as_float(lesser(Format::as_bits(moved), Format::as_bits(less_one)));
  return f.as_float(f.magnitude(Format::as_bits(min(moved, less_one))));
}

// The inverse of scaled_up, for a magnitude that scales down exactly.
Bits scaled_down(const Format& f, const Float& magnitude, int k) {
  const Float with_one = fma(magnitude, f.as_float(f.power_of_two(-1)), f.as_float(scaled_boundary(f, k - 1)));
  return Format::as_bits(max(magnitude, with_one)) - f.in_exponent_field(k);
}

Float with_sign_of(const Format& f, const Bits& x, const Bits& magnitude) { return f.as_float(magnitude | f.sign(x)); }

// Replaces a subnormal with the smallest normal, for uses where it only matters that it is not zero.
Bits raised(const Format& f, const Bits& magnitude) {
  return greater(magnitude, lesser(magnitude, 1) << f.fraction_bits());
}

}  // namespace

// If a term's exponent field exceeds `tiny_exponents`, a subnormal term is negligible and the sum is not subnormal.
Bits add(const Format& f, const Bits& a, const Bits& b, const Bits& usual) {
  const int k = f.precision();
  const uint64_t tiny_exponents = std::bit_ceil(static_cast<uint64_t>(f.precision()) + 3) - 1;
  const auto up = [&](const Bits& x) { return with_sign_of(f, x, Format::as_bits(scaled_up(f, f.magnitude(x), k))); };
  const Float sum = up(a) + up(b);
  const Bool is_tiny = ((a | b) & (f.infinity() - (tiny_exponents << f.fraction_bits()))) == 0;
  return select(is_tiny, scaled_down(f, abs(sum), k) | f.sign(Format::as_bits(sum)), usual);
}

// Adding the boundary rounds a subnormal product to its last place. This second rounding is wrong only if the first
// produced a tie, and then the first rounding's error gives the direction. The scale keeps that error normal.
Bits multiply_singles(const Bits& a, const Bits& b) {
  constexpr int k = 80;
  const Format& f = single;
  const Bits least = lesser(f.magnitude(a), f.magnitude(b));
  const Float x = scaled_up(f, least, k);
  const Float y = f.as_float(greater(f.magnitude(a), f.magnitude(b)));
  const Float product = x * y;

  const Float boundary = f.as_float(scaled_boundary(f, k));
  const Float rounded = product + boundary;
  const Float rest = product - (rounded - boundary);
  const uint64_t half_place = scaled_boundary(f, k - f.precision());
  const Float error = Remainder(x, y, product).value() * single_number(1, 2 * f.precision() + 2);
  const Float wrong_rest = clamp(error, f.as_float(f.sign_bit() | half_place), f.as_float(half_place));
  const Float mended =
      select(Format::as_bits(rest) == Format::as_bits(wrong_rest), fma(rest, single_number(2, 0), rounded), rounded);
  const Bits magnitude = select(product < boundary, Format::as_bits(mended) - Format::as_bits(boundary),
                                Format::as_bits(product * single_number(1, -k)));

  const Bits usual = Format::as_bits(f.as_float(a) * f.as_float(b));
  return select(lesser(least, f.magnitude(usual)) < f.smallest_normal(), magnitude | f.sign(a ^ b), usual);
}

Bits multiply_add(const Format& f, const Bits& a, const Bits& b, const Bits& c) {
  const int k = 2 * f.precision() + 2;
  const Bits least = lesser(f.magnitude(a), f.magnitude(b));
  const Float y = with_sign_of(f, a ^ b, greater(greater(f.magnitude(a), f.magnitude(b)), f.smallest_normal()));

  // Where an addend or a product is large, or no factor is small, a subnormal can only break a tie or meet an infinity.
  const Float usual = fma(f.as_float(raised(f, least)), y, with_sign_of(f, c, raised(f, f.magnitude(c))));
  const uint64_t large = f.power_of_two(f.precision() + 8);
  const Bool is_small =
      greater(f.magnitude(c), f.magnitude(Format::as_bits(usual))) < large && least < f.power_of_two(-f.precision());

  const Float x = scaled_up(f, least, k);
  const Float addend = with_sign_of(f, c, Format::as_bits(scaled_up(f, f.magnitude(c), k)));
  const Float sum = fma(x, y, addend);

  // A subnormal sum is rounded once, to its own last place, in the binade above the boundary. The offset that takes it
  // there opposes the addend, and so joins it exactly. With a larger addend, the sum needs no rounding.
  const Bool is_subnormal =
      abs(sum) < f.as_float(scaled_boundary(f, k)) && f.magnitude(c) < scaled_boundary(f, f.precision());
  const Float offset = with_sign_of(
      f, c, select(f.is_negative(Format::as_bits(sum) ^ c), Bits(scaled_boundary(f, k)), scaled_boundary(f, k + 1)));
  const Float rounded = select(is_subnormal, fma(x, y, addend - offset) + offset, sum);
  return select(is_small, scaled_down(f, abs(rounded), k) | f.sign(Format::as_bits(sum)), Format::as_bits(usual));
}

}  // namespace divscale::recipes::preserving
