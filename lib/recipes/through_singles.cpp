#include "recipes/through_singles.h"

#include "recipes/convert.h"
#include "recipes/kernel_arithmetic.h"

namespace divscale::recipes::through_singles {
namespace {

constexpr Format half_format(16);
constexpr int gained_bits = single.fraction_bits() - half_format.fraction_bits();

// Vulkan lets a conversion truncate, and AMD's drivers do. So a sum rounds: the other term makes its last place a
// half's, and the difference in bits counts those places.
Bits rounded_by_sum(const Bits& x) {
  const uint64_t least_normal = single.power_of_two(1 - half_format.bias());
  const Bits magnitude = lesser(single.magnitude(x), single.power_of_two(half_format.bias() + 1));
  const Bits binade = greater(magnitude & single.infinity(), least_normal);
  const Bits term = binade + single.in_exponent_field(gained_bits);
  const Bits places = Format::as_bits(single.as_float(magnitude) + single.as_float(term)) - term;
  const Bits number = places + ((binade - least_normal) >> gained_bits);
  return single.sign(x) >> 16 | select(single.is_nan(x), half_format.infinity() | half_format.quiet_bit(), number);
}

}  // namespace

Real as_single(const Real& x) {
  return {Format::as_bits(unpack_half(x[0])), {true, x.known.is_number, x.known.is_finite}};
}

Bits as_half(const Setting& s, const Bits& x) {
  return s.method == Method::Fast ? rounded_by_sum(x) : Bits(emit::pack_halves(single.as_float(x), single_constant(0)));
}

Setting for_singles(const Setting& s) {
  Setting wide = s.at(single);
  wide.any_nan = true;
  return wide;
}

Bits widen(const Setting& s, const Real& x) {
  return s.any_nan ? as_single(x) : select(s.format.is_nan(x), recipes::widen_special(s, x), as_single(x));
}

Bits narrow(const Setting& s, const Real& x) {
  return s.any_nan ? as_half(s, x) : select(is_nan_alone(s.at(single), x), narrow_special(s, x), as_half(s, x));
}

// Whichever neighbour the device picks, this steps back if it is the larger, which also undoes an overflow. Without the
// mask, NVIDIA's compiler would take the unpacking of a pack for the identity.
Bits pack_toward_zero(const Setting& s, const Real& a, const Real& b) {
  // SwiftShader packs a larger number as a NaN, and spills a low NaN into the high half. Only a probe rules those out.
  const auto within_range = [&](const Real& x) {
    const uint64_t beyond = single.power_of_two(half_format.bias() + 1);
    const Bool is_beyond = single.as_float(beyond) < abs(single.as_float(x));
    return single.as_float(select(is_beyond, single.sign(x) | beyond, x));
  };
  const auto as_high_half = [&](const Real& x) { return emit::pack_halves(single_constant(0), within_range(x)); };
  const Uint packed = s.method == Method::Fast ? as_high_half(a) >> 16U | as_high_half(b)
                                               : emit::pack_halves(single.as_float(a), single.as_float(b));
  const Uint magnitudes = packed & 0x7fff7fff;
  const auto step_back = [&](const Real& x, uint32_t place) {
    return select(abs(single.as_float(x)) < unpack_half(magnitudes >> place), Uint(1U << place), Uint(0));
  };
  Bits numbers(packed - step_back(a, 0) - step_back(b, 16));
  if (s.method == Method::Fast) return numbers;
  // A NaN's sign and leading fraction bits stay.
  const auto with_nan = [&](const Bits& word, const Real& x, int place) {
    const Bits nan = (single.sign(x) >> 16 | (x >> gained_bits & half_format.fraction_mask())) |
                     (half_format.infinity() | half_format.quiet_bit());
    return select(is_nan_alone(s.at(single), x), (word & (0xffff0000 >> place)) | nan << place, word);
  };
  return with_nan(with_nan(numbers, a, 0), b, 16);
}

// The product is exact. The sum's own error then makes its last bit sticky, so that rounding again does no harm.
Bits multiply_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Float product = single.as_float(as_single(a)) * single.as_float(as_single(b));
  const Float addend = single.as_float(as_single(c));
  const Float sum = product + addend;
  const Float addend_part = sum - product;
  const Float error = (product - (sum - addend_part)) + (addend - addend_part);
  const Bits nearest = Format::as_bits(sum);
  const Bits odd = (nearest - ((nearest ^ Format::as_bits(error)) >> 31)) | 1;
  return with_product_sum_nans(s, a, b, c, as_half(s, select(single_constant(0) < abs(error), odd, nearest)));
}

Bits dot_product(const Setting& /*setting*/, const Bits& a, const Bits& b, const Real& c) {
  const Float low = fma(unpack_half(a[0]), unpack_half(b[0]), single.as_float(c));
  return Format::as_bits(fma(unpack_half(a[0] >> 16U), unpack_half(b[0] >> 16U), low));
}

}  // namespace divscale::recipes::through_singles
