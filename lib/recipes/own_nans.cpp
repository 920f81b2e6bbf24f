#include "recipes/own_nans.h"

#include <algorithm>

#include "recipes/in_integers.h"

namespace divscale::recipes {
namespace {

// The NaN is chosen without reference to the result, so that a driver can hoist the part that is uniform.
Bits first_nan(const Setting& s, std::initializer_list<Real> operands) {
  Bits nan = s.format.default_nan();
  for (auto x = std::rbegin(operands); x != std::rend(operands); ++x) nan = select(is_nan_alone(s, *x), *x, nan);
  return nan;
}

}  // namespace

Bool is_nan_alone(const Setting& s, const Real& x) {
  const Format& f = s.format;
  if (f.width() != 32 || x.known.is_number) return f.is_nan(x);
  return s.method <= Method::Guarded && !s.loses_specials ? !(f.as_float(x) == f.as_float(x))
                                                          : x << 1 > Bits(f.infinity()) << 1;
}

// With selects: a branch on each result ran slower on an H200, and took twice as long to compile.
Bits with_own_nans(const Setting& s, std::initializer_list<Real> operands, const Bits& result) {
  const bool are_finite = std::all_of(operands.begin(), operands.end(), [](auto& x) { return x.known.is_finite; });
  if (s.any_nan || are_finite) return result;
  return select(is_nan_alone(s, result), s.passed(first_nan(s, operands)), result);
}

Bits with_root_nans(const Setting& s, const Real& x, const Bits& result) {
  return with_own_nans(s, {{x, {.is_flushed = x.known.is_flushed, .is_number = x.known.is_number}}}, result);
}

// Even finite factors can give an infinite product, so a NaN is possible unless the addend is finite too.
Bits with_product_sum_nans(const Setting& s, const Real& a, const Real& b, const Real& c, const Bool& product_is_nan,
                           const Bits& result) {
  if (s.any_nan || c.known.is_finite) return with_own_nans(s, {a, b}, result);
  const Bool passes_factor = Bool(!a.known.is_finite || !b.known.is_finite) && product_is_nan;
  return select(is_nan_alone(s, result), s.passed(select(passes_factor, first_nan(s, {a, b}), first_nan(s, {c}))),
                result);
}

Bits with_product_sum_nans(const Setting& s, const Real& a, const Real& b, const Real& c, const Bits& result) {
  const Bool has_nan = is_nan_alone(s, a) || is_nan_alone(s, b);
  return with_product_sum_nans(s, a, b, c, has_nan || in_integers::is_invalid_product(s, a, b), result);
}

}  // namespace divscale::recipes
