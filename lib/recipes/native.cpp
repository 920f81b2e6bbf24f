#include "recipes/native.h"

#include "recipes/compare.h"
#include "recipes/instructions.h"
#include "recipes/kernel_arithmetic.h"
#include "recipes/modifiers.h"
#include "recipes/opaque_zero.h"
#include "recipes/preserving.h"

namespace divscale::recipes::native {
namespace {

using emit::Primitive;

// Direct3D 9's product is +0 here, whatever the other factor.
Bool has_zero_factor(const Setting& s, const Real& a, const Real& b) {
  const Format& f = s.format;
  // Such a compiler may take `a == 0 ? 0 : a * b` for the product.
  if (s.loses_specials) return f.is_zero_or_subnormal(a) || f.is_zero_or_subnormal(b);
  return f.as_float(a) == f.as_float(0) || f.as_float(b) == f.as_float(0);
}

Real zero_if(const Bool& condition, const Real& x) { return {select(condition, 0, x), x.known}; }

// Which zero a device picks depends on how its compiler orders the operands, and an x86 that flushes may pick the wrong
// subnormal. Under --fast, a sum evens out both.
Bits evened(const Setting& s, const Bits& own) {
  return s.method == Method::Fast ? Format::as_bits(s.format.as_float(own) + plus_zero(s)) : own;
}

// Gives a minimum or maximum AMD's NaNs. The device's result is a NaN only if both operands are; AMD returns the first.
Real extreme(const Setting& s, const Real& a, const Real& b, const Bits& own) {
  Known known = a.known & b.known;
  known.is_number = a.known.is_number || b.known.is_number;
  const Bits result = s.any_nan ? evened(s, own) : select(is_nan_alone(s, {own, known}), a, own);
  return with_signalling_nans(s, a, b, {result, known});
}

// Orders magnitudes by their top word, with zero above all.
Int rank(const Bits& x) {
  const Uint top = x.size() == 1 ? x[0] : x.top() | one_if(x[0] != 0U);
  return as_int((top << 1U) + 0x7fffffffU);
}

Float above_floor(const Format& f, const Real& x) { return f.as_float(x) - apply(Primitive::Floor, f.as_float(x)); }

Bits converted(Primitive primitive, const Float& x) {
  return Bits::from_node(make(primitive, emit::Type::Word, {x.node}));
}

// Adding 1.5 * 2^23 leaves the nearest integer in the low bits, and the fused product is rounded only there.
Bits pack_norms(const Float& a, const Float& b, float scale) {
  const auto norm = [&](const Float& x) {
    return Format::as_bits(fma(min(x, single_constant(1)), single_constant(scale), single_constant(0x1.8p23F)));
  };
  return (norm(a) & 0xffff) | norm(b) << 16;
}

}  // namespace

Float plus_zero(const Setting& s) {
  return s.format.as_float(
      s.method == Method::Fast ? Bits(Uint(emit::global(opaque_zero_global))).resized(s.format.words()) : Bits(0));
}

Bits add(const Setting& s, const Real& a, const Real& b) {
  return with_own_nans(s, {a, b}, instructions::apply<Primitive::FloatAdd>(s, a, b));
}

Bits subtract(const Setting& s, const Real& a, const Real& b) {
  return with_own_nans(s, {a, {b ^ s.format.sign_bit(), b.known}},
                       instructions::apply<Primitive::FloatSubtract>(s, a, b));
}

Bits multiply(const Setting& s, const Real& a, const Real& b) {
  return with_own_nans(s, {a, b}, instructions::apply<Primitive::FloatMultiply>(s, a, b));
}

Bits multiply_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return with_product_sum_nans(s, a, b, c, instructions::apply<Primitive::Fma>(s, a, b, c));
}

Bits multiply_then_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Bits product = instructions::apply<Primitive::FloatMultiply>(s, a, b);
  return with_product_sum_nans(s, a, b, c, is_nan_alone(s, product),
                               instructions::apply<Primitive::FloatAdd>(s, product, c));
}

Bits multiply_legacy(const Setting& s, const Real& a, const Real& b) {
  return select(has_zero_factor(s, a, b), 0, native::multiply(s, a, b));
}

Bits multiply_add_legacy(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Bool is_zero = has_zero_factor(s, a, b);
  return native::multiply_add(s, zero_if(is_zero, a), zero_if(is_zero, b), c);
}

Bits multiply_then_add_legacy(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return native::add(s, native::multiply_legacy(s, a, b), c);
}

// Ldexp is undefined for a large exponent and for a result that overflows, so this multiplies by three powers of two,
// which together span the format. Only the last product may round: if an earlier one is subnormal, the last is zero.
Bits ldexp(const Setting& s, const Real& x, const Bits& k) {
  const Format& f = s.format;
  const auto step_of = [&](const Int& exponent) { return clamp(exponent, 1 - f.bias(), f.bias()); };
  const Int last = step_of(as_int(k[0]));
  const Int middle = step_of(as_int(k[0]) - last);
  Float scaled = f.as_float(x);
  for (const Int& step : {step_of(as_int(k[0]) - last - middle), middle, last})
    scaled = scaled * f.as_float(f.in_exponent_field(step + f.bias()));
  return s.any_nan ? Format::as_bits(scaled) : select(is_nan_alone(s, x), s.passed(x), Format::as_bits(scaled));
}

Bits guarded_multiply_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Format& f = s.format;
  const Bits usual = instructions::apply<Primitive::Fma>(s, a, b, c);
  // From here up, the last places of a product and an addend are normal, and so is any sum but zero.
  const Bits least_usual = f.power_of_two((1 - f.bias()) / 2 + f.precision());
  const Bool is_rare = min(min(rank(a), rank(b)), rank(c)) < rank(least_usual);
  return with_product_sum_nans(s, a, b, c, branch(is_rare, preserving::multiply_add(f, a, b, c), usual));
}

Real minimum(const Setting& s, const Real& a, const Real& b) {
  return extreme(s, a, b, instructions::apply<Primitive::FloatMin>(s, a, b));
}

Real maximum(const Setting& s, const Real& a, const Real& b) {
  return extreme(s, a, b, instructions::apply<Primitive::FloatMax>(s, a, b));
}

Bits minimum_of_three(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return native::minimum(s, native::minimum(s, a, b), c);
}

Bits maximum_of_three(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return native::maximum(s, native::maximum(s, a, b), c);
}

Bits median(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Format& f = s.format;
  const Float x = f.as_float(a);
  const Float y = f.as_float(b);
  return select(is_nan_alone(s, a) || is_nan_alone(s, b) || is_nan_alone(s, c), native::minimum_of_three(s, a, b, c),
                evened(s, Format::as_bits(max(min(x, y), min(max(x, y), f.as_float(c))))));
}

Bits minimum_legacy(const Setting& s, const Real& a, const Real& b) {
  return select(native::compare_by(s, a, b, Relation::less), a, b);
}

Bits maximum_legacy(const Setting& s, const Real& a, const Real& b) {
  return select(native::compare_by(s, a, b, Relation::greater | Relation::equal), a, b);
}

// A relation that holds for NaNs is the negation of one that does not.
Bool compare_by(const Setting& s, const Real& a, const Real& b, const Bits& relation) {
  const Float x = s.format.as_float(a);
  const Float y = s.format.as_float(b);
  const Bool negates = (relation & Relation::unordered) != 0;
  const auto asks = [&](unsigned outcome) { return differ((relation & outcome) != 0, negates); };
  return differ(negates, (asks(Relation::less) && x < y) || (asks(Relation::equal) && x == y) ||
                             (asks(Relation::greater) && y < x));
}

Bits saturate(const Setting& s, const Real& x) {
  const Bits limited = instructions::clamped(s, evened(s, x), 0, s.format.one());
  return s.mode.switches.dx10_clamp ? limited : select(is_nan_alone(s, x), x, limited);
}

// A zero becomes +0. An Fma that is not fused would also do that to a product that it has flushed.
Bits output_multiplier(const Setting& s, const Real& x, const Bits& field) {
  const Format& f = s.format;
  if (turns_omod_off(s.mode)) return x;
  const Uint choice = field[0] & 3;
  const Float factor =
      f.as_float(select(choice == 3, f.power_of_two(-1), f.one() + f.in_exponent_field(as_int(choice))));
  const Bool adds_first = Bool(s.method == Method::Fast) && choice == 3;
  const Bits scaled = Format::as_bits(
      select(adds_first, (f.as_float(x) + plus_zero(s)) * factor, fma(f.as_float(x), factor, plus_zero(s))));
  return select(choice == 0 || (Bool(!s.any_nan) && is_nan_alone(s, x)), x, scaled);
}

Bits fraction(const Setting& s, const Real& x) {
  return with_own_nans(s, {x}, Format::as_bits(above_floor(s.format, x)));
}

Bits fraction_below_one(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Float part = above_floor(f, x);
  return with_own_nans(s, {x}, Format::as_bits(select(part == f.as_float(f.one()), f.as_float(f.one() - 1), part)));
}

// Converting a value out of range is undefined even if the result is unused, so such values are replaced with zero.
Bits to_signed(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Bool fits = abs(f.as_float(x)) < f.as_float(f.power_of_two(31));
  const Bits beyond = select(is_nan_alone(s, x), 0, Bits(0x7fffffffU + (x.top() >> 31U)));
  return select(fits, converted(Primitive::FloatToSigned, f.as_float(select(fits, x, 0))), beyond);
}

Bits to_unsigned(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Float value = max(f.as_float(x), f.as_float(0));
  const Bool fits = value < f.as_float(f.power_of_two(32));
  return select(fits, converted(Primitive::FloatToWord, select(fits, value, f.as_float(0))), 0xffffffff);
}

Bits floor_to_signed(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Bool fits = abs(f.as_float(x)) < f.as_float(f.power_of_two(31));
  const Bits whole = converted(Primitive::FloatToSigned, apply(Primitive::Floor, f.as_float(select(fits, x, 0))));
  return select(fits, whole, Bits(0x7fffffffU + (x.top() >> 31U)));
}

Bits pack_signed_norms(const Setting& s, const Real& a, const Real& b) {
  const auto raised = [&](const Real& x) {
    return max(single.as_float(zero_if(is_nan_alone(s, x), x)), single_constant(-1));
  };
  return pack_norms(raised(a), raised(b), 32767);
}

Bits pack_unsigned_norms(const Setting& /*setting*/, const Real& a, const Real& b) {
  return pack_norms(max(single.as_float(a), single_constant(0)), max(single.as_float(b), single_constant(0)), 65535);
}

Bits from_signed(const Setting& s, const Bits& x) {
  return instructions::bits_of(Primitive::SignedToFloat, s.format, {x[0].node});
}

// SwiftShader rounds twice from 2^31 on, so --fast converts half of such a number, with a sticky last bit.
Bits from_unsigned(const Setting& s, const Bits& x) {
  if (s.method == Method::Fast && s.format.width() == 32) {
    const Uint is_large = x[0] >> 31U;
    return native::from_signed(s, Bits(x[0] >> is_large | (x[0] & is_large))) +
           s.format.in_exponent_field(as_int(is_large));
  }
  return instructions::bits_of(Primitive::WordToFloat, s.format, {x[0].node});
}

}  // namespace divscale::recipes::native
