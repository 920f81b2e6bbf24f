#include "recipes/waves.h"

#include "recipes/coefficients.h"
#include "recipes/convert.h"
#include "recipes/kernel_arithmetic.h"
#include "recipes/own_nans.h"
#include "recipes/scale_by.h"

namespace divscale::recipes {
namespace {

// The sine of a finite f32 plus `shift` quarter turns. The angle is q + u quarter turns, with q whole and u in
// [-1/2, 1/2], and finding those is exact at any size. The error is at most 0.99 ulp. Every zero is +0.
Bits wave_of_single(const Setting& s, const Bits& x, uint64_t shift) {
  const KernelArithmetic kernel(s);
  const Float turns = single.as_float(x);
  const Float quarters = (turns - kernel.nearest_integer(turns)) * single_constant(4);
  const Float q = kernel.nearest_integer(quarters);
  const Float u = quarters - q;
  const Float square = kernel.square(u);
  const Float odd = kernel.add_product(kernel.polynomial(coefficients::sine, square), u, u);
  const Float even = kernel.add_product(kernel.polynomial(coefficients::cosine, square), square, single_constant(1));
  const Bits quadrant = low_bits_of_integer(q) + shift;
  const Bits wave = select((quadrant & 1) != 0, Format::as_bits(even), Format::as_bits(odd));
  const Bits signed_wave = wave ^ single.sign(quadrant << 30);
  if (relies_on_device(s.method)) return Format::as_bits(single.as_float(signed_wave) + single_constant(0));
  return select(single.is_zero_or_subnormal(wave), 0, signed_wave);
}

// So small an angle has a sine of 2 pi x. A subnormal is scaled up for the kernel, and its result down again.
Bits sine_of_single(const Setting& s, const Bits& x) {
  if (s.mode.flushes_inputs()) return wave_of_single(s, x, 0);
  constexpr int scale = 64;
  const Bool is_tiny = single.is_zero_or_subnormal(x);
  const Unpacked tiny = unpack(single, x, Range::Any);
  const Bits raised = single.sign(x) | (single.in_exponent_field(tiny.exponent + (scale - 1)) + tiny.significand);
  const Bits wave = wave_of_single(s, select(is_tiny, raised, x), 0);
  return select(is_tiny, scale_by(s, {wave, {true, true, true}}, Bits(as_uint(Int(-scale)))), wave);
}

// A device's own arithmetic makes a NaN of an infinity less itself.
Bits with_wave_nans(const Setting& s, const Real& x, const Bits& finite) {
  if (relies_on_device(s.method)) return with_own_nans(s, {x}, finite);
  return select(s.format.is_finite(x), finite, s.with_nans({x}, true, 0));
}

Bits wave_of_half(const Setting& s, const Real& x, uint64_t shift) {
  return narrow_finite(single, s, wave_of_single(s, widen_half(s, x), shift));
}

}  // namespace

Bits sine(const Setting& s, const Real& x) {
  const Bits wave = s.format.width() == 16 ? wave_of_half(s, x, 0) : sine_of_single(s, x);
  return with_wave_nans(s, x, select(s.reads_zero(x), s.format.sign(x), wave));
}

Bits cosine(const Setting& s, const Real& x) {
  return with_wave_nans(s, x, s.format.width() == 16 ? wave_of_half(s, x, 1) : wave_of_single(s, x, 1));
}

}  // namespace divscale::recipes
