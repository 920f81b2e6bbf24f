#include "recipes/multiply_add.h"

#include "recipes/in_integers.h"
#include "recipes/on_ieee.h"

namespace divscale::recipes {
namespace {

using in_integers::any_beyond_fast_range;
using in_integers::has_zero_factor;

// +0 + c, for a setting that flushes.
Bits added_to_zero(const Setting& s, const Real& c) {
  const Bits zero = s.mode.rounding == Rounding::Down ? s.format.sign(c) : 0;
  return s.with_nans({c}, false, select(s.reads_zero(c), zero, c));
}

}  // namespace

Bits add(const Setting& s, const Real& a, const Real& b) {
  const std::optional<Bits> native = on_ieee::add(s, a, b);
  return native ? *native : in_integers::add(s, a, b);
}

Bits subtract(const Setting& s, const Real& a, const Real& b) { return add(s, a, {b ^ s.format.sign_bit(), b.known}); }

Bits multiply(const Setting& s, const Real& a, const Real& b) {
  const Format& f = s.format;
  if (const std::optional<Bits> native = on_ieee::multiply(s, a, b)) return *native;
  if (!s.may_round_natively(Trust::Fma)) return in_integers::multiply(s, a, b);
  // Only Fma is trusted to round to nearest, so the product goes through it.
  return branch(f.any_unusual({a, b}), in_integers::call_multiply(s, a, b),
                Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(0))));
}

Bits multiply_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const std::optional<Bits> native = on_ieee::multiply_add(s, a, b, c);
  return native ? *native : multiply_add_scaled(s, a, b, c, false, 0);
}

Bits multiply_add_scaled(const Setting& s, const Real& a, const Real& b, const Real& c, const Bool& scales,
                         const Int& k) {
  const Format& f = s.format;
  const Int scale = select(scales, k, Int(0));
  if (!s.may_round_natively(Trust::Fma)) return in_integers::multiply_add(s, a, b, c, scale);
  const Bits fused = Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(c)));
  // Exact cancellation gives +0, whatever a driver makes of the sign of zero.
  const Bits fast = select(f.is_zero_or_subnormal(fused), 0, fused);
  // A zero factor is common, and leaves c.
  const Bool leaves_c = (f.is_zero(a) && f.is_finite(b)) || (f.is_zero(b) && f.is_finite(a));
  const Bits general = in_integers::call_multiply_add(s, a, b, c, scale);
  return branch(scales || any_beyond_fast_range(f, {a, b, c}),
                branch(scales || any_beyond_fast_range(f, {c}) || !leaves_c, general, c), fast);
}

Bits multiply_then_add(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const std::optional<Bits> native = on_ieee::multiply_then_add(s, a, b, c);
  if (native) return *native;
  return add(s, {multiply(s, a, b), {.is_number = a.known.is_finite && b.known.is_finite}}, c);
}

Bits multiply_legacy(const Setting& s, const Real& a, const Real& b) {
  return select(has_zero_factor(s, a, b), 0, multiply(s, a, b));
}

Bits multiply_add_legacy(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return select(has_zero_factor(s, a, b), added_to_zero(s, c), multiply_add(s, a, b, c));
}

Bits multiply_then_add_legacy(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return select(has_zero_factor(s, a, b), added_to_zero(s, c), multiply_then_add(s, a, b, c));
}

}  // namespace divscale::recipes
