#include "recipes/multiply_add.h"

#include "recipes/compare.h"

namespace divscale::recipes {

using in_integers::any_beyond_fast_range;

// Only Fma is trusted to round to nearest, so the product goes through it.
Bits multiply_by_fma(const Setting& s, const Real& a, const Real& b) {
  const Format& f = s.format;
  return branch(f.any_unusual({a, b}), in_integers::call_multiply(s, a, b),
                Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(0))));
}

Bits multiply_for_lighting(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const uint64_t lowest = s.format.sign_bit() | s.format.largest();
  const Bool is_lit = compare_by(s, c, 0, Relation::greater) && compare_by(s, b, lowest, Relation::greater);
  return select(is_lit, legacy_product<in_integers::multiply>(s, a, b), lowest);
}

Bits multiply_add_scaled(const Setting& s, const Real& a, const Real& b, const Real& c, const Bool& scales,
                         const Int& k) {
  const Format& f = s.format;
  const Int scale = select(scales, k, Int(0));
  if (!s.trusts_fma()) return in_integers::multiply_add(s, a, b, c, scale);
  const Bits fused = Format::as_bits(fma(f.as_float(a), f.as_float(b), f.as_float(c)));
  // Exact cancellation gives +0, whatever a driver makes of the sign of zero.
  const Bits fast = select(f.is_zero_or_subnormal(fused), 0, fused);
  // A zero factor is common, and leaves c.
  const Bool leaves_c = (f.is_zero(a) && f.is_finite(b)) || (f.is_zero(b) && f.is_finite(a));
  const Bits general = in_integers::call_multiply_add(s, a, b, c, scale);
  return branch(scales || any_beyond_fast_range(f, {a, b, c}),
                branch(scales || any_beyond_fast_range(f, {c}) || !leaves_c, general, c), fast);
}

}  // namespace divscale::recipes
