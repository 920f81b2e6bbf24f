#include "recipes/kernel_arithmetic.h"

#include "recipes/to_integer.h"

namespace divscale::recipes {
namespace {

// The product of two significands, with its leading one at bit 30 or 31, and a sticky bit.
Bits significand_product(const Bits& a, const Bits& b) {
  const auto leading = [](const Bits& x) { return (x << 8) | single.sign_bit(); };
  return shift_right_sticky(leading(a).resized(2) * leading(b), 32).resized(1);
}

// `exponent` is that of bit 30.
Bits rounded_word(const Bits& sign, const Int& exponent, const Bits& significand) {
  const Int shift = 30 - highest_bit(significand);
  return round_and_pack(single, {}, sign,
                        {exponent - shift, shift_left(significand, shift), 30 - single.fraction_bits()}, Range::Normal);
}

// The addend's leading one is at bit 29. At most two bits cancel, so the product's sticky bit stays below the guard
// bits. A zero factor is taken for a tiny one, which leaves the addend just the same.
Bits addend_plus_product(const Bits& a, const Bits& b, const Bits& c) {
  const Unpacked addend = unpack(single, c, Range::Normal);
  const Bits leading = addend.significand << (29 - single.fraction_bits());
  const Int gap = addend.exponent + (single.bias() + 1) - single.exponent(a) - single.exponent(b);
  const Bits aligned = shift_right_sticky(significand_product(a, b), gap);
  const Bits sum = select(single.is_negative(a ^ b ^ c), leading - aligned, leading + aligned);
  return select(single.is_zero_or_subnormal(c), 0, rounded_word(single.sign(c), addend.exponent + 1, sum));
}

}  // namespace

KernelArithmetic::KernelArithmetic(const Setting& setting) : setting_(setting.at(single)) {
  setting_.mode = {Denorm::Flush};
}

Float KernelArithmetic::add_product(const Float& a, const Float& b, const Float& c) const {
  if (has_fma()) return fma(a, b, c);
  return single.as_float(addend_plus_product(Format::as_bits(a), Format::as_bits(b), Format::as_bits(c)));
}

Float KernelArithmetic::polynomial(std::span<const float> coefficients, const Float& x) const {
  Float sum = single_constant(coefficients.front());
  for (const float coefficient : coefficients.subspan(1)) sum = add_product(sum, x, single_constant(coefficient));
  return sum;
}

Float KernelArithmetic::square(const Float& x) const {
  if (has_fma()) return fma(x, x, single_constant(0));
  const Bits bits = Format::as_bits(x);
  const Int exponent = max(single.exponent(bits) + single.exponent(bits) + (1 - single.bias()), 2);
  return single.as_float(rounded_word(0, exponent, shift_right_sticky(significand_product(bits, bits), 1)));
}

Float KernelArithmetic::add_whole_number(const Float& x, const Float& k) const {
  Float sum = add_product(x, single_constant(1), k);
  if (has_fma()) return sum;
  return single.as_float(
      select(single.is_zero_or_subnormal(Format::as_bits(k)), Format::as_bits(x), Format::as_bits(sum)));
}

Float KernelArithmetic::nearest_integer(const Float& x) const {
  if (has_fma()) return apply(emit::Primitive::RoundEven, x);
  return single.as_float(round_ties_even(setting_, {Format::as_bits(x), {.is_number = true, .is_finite = true}}));
}

}  // namespace divscale::recipes
