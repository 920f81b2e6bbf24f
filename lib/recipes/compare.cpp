#include "recipes/compare.h"

#include "recipes/own_nans.h"

namespace divscale::recipes {
namespace {

// The operands must be flushed as the mode says, and not be NaNs. Equal operands may give either answer. Comparing bits
// gives the right order if both are positive, and the reverse order otherwise.
Bool is_below(const Setting& s, const Real& a, const Real& b) { return differ(a < b, s.format.is_negative(a | b)); }

Real number_among(const Setting& s, const Real& a, const Real& b, const Bool& prefers_b) {
  Known known = a.known & b.known;
  known.is_number = a.known.is_number || b.known.is_number;
  return {select(!is_nan_alone(s, b) && (prefers_b || is_nan_alone(s, a)), b, a), known};
}

Bool has(const Bits& set, unsigned members) { return (set & members) != 0; }

}  // namespace

std::string relation_name(unsigned relation) {
  std::string name;
  for (const char* outcome : {"less", "equal", "greater", "unordered"}) {
    if (relation % 2 != 0) name += (name.empty() ? "" : "_") + std::string(outcome);
    relation /= 2;
  }
  return name;
}

// With the tests in this order, a constant relation folds to at most one less-than test.
Bool compare_by(const Setting& s, const Real& a, const Real& b, const Bits& relation) {
  const Format& f = s.format;
  const Real x = s.read(a);
  const Real y = s.read(b);
  const Bool if_unequal = select(is_below(s, x, y), has(relation, Relation::less), has(relation, Relation::greater));
  return emit::first_match<Bool>({{f.is_nan(a) || f.is_nan(b), has(relation, Relation::unordered)},
                                  {x == y || f.is_zero(x | y), has(relation, Relation::equal)}},
                                 if_unequal);
}

Bool compare(const Setting& s, const Real& a, const Real& b) { return compare_by(s, a, b, s.detail); }

// Bits 2 to 5 are the negative classes, and 9 down to 6 the positive ones.
Bool is_in_class(const Setting& s, const Real& x, const Bits& mask) {
  const Format& f = s.format;
  const auto wanted = [&](unsigned bit) {
    return select(f.is_negative(x), has(mask, 1U << bit), has(mask, 1U << (11 - bit)));
  };
  const Bool is_normal = f.magnitude(x) - f.smallest_normal() < f.infinity() - f.smallest_normal();
  return (f.is_nan(x) && select((x & f.quiet_bit()) != 0, has(mask, 2), has(mask, 1))) ||
         (f.is_infinite(x) && wanted(2)) || (is_normal && wanted(3)) ||
         (Bool(!x.known.is_flushed) && f.is_subnormal(x) && wanted(4)) || (f.is_zero(x) && wanted(5));
}

Real minimum(const Setting& s, const Real& a, const Real& b) {
  return number_among(s, s.read(a), s.read(b), is_below(s, s.read(b), s.read(a)));
}

Real maximum(const Setting& s, const Real& a, const Real& b) {
  return number_among(s, s.read(a), s.read(b), is_below(s, s.read(a), s.read(b)));
}

Bits clamped(const Setting& s, const Real& x, const Real& lowest, const Real& highest) {
  return minimum(s, maximum(s, x, lowest), highest);
}

Real with_signalling_nans(const Setting& s, const Real& a, const Real& b, const Real& otherwise) {
  const Format& f = s.format;
  if (!s.mode.switches.ieee) return otherwise;
  // Quieted even where any NaN will do, since min3 takes this result as an operand.
  return {emit::first_match<Bits>({{f.is_signalling(a), f.quiet(a)}, {f.is_signalling(b), f.quiet(b)}}, otherwise),
          s.read(a).known & s.read(b).known};
}

Real amd_minimum(const Setting& s, const Real& a, const Real& b) {
  return with_signalling_nans(s, a, b, minimum(s, a, b));
}

Real amd_maximum(const Setting& s, const Real& a, const Real& b) {
  return with_signalling_nans(s, a, b, maximum(s, a, b));
}

Bits minimum_of_three(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return amd_minimum(s, amd_minimum(s, a, b), c);
}

Bits maximum_of_three(const Setting& s, const Real& a, const Real& b, const Real& c) {
  return amd_maximum(s, amd_maximum(s, a, b), c);
}

Bits median(const Setting& s, const Real& a, const Real& b, const Real& c) {
  const Format& f = s.format;
  const auto number = [&](const Real& x) {
    return Real(s.read(x), {.is_flushed = s.read(x).known.is_flushed, .is_number = true});
  };
  const Real lower = minimum(s, number(a), number(b));
  const Real upper = maximum(s, number(a), number(b));
  return select(f.is_nan(a) || f.is_nan(b) || f.is_nan(c), minimum_of_three(s, a, b, c),
                maximum(s, lower, minimum(s, upper, number(c))));
}

Bits minimum_legacy(const Setting& s, const Real& a, const Real& b) {
  return select(compare_by(s, a, b, Relation::less), s.read(a), s.read(b));
}

Bits maximum_legacy(const Setting& s, const Real& a, const Real& b) {
  return select(compare_by(s, a, b, Relation::greater | Relation::equal), s.read(a), s.read(b));
}

}  // namespace divscale::recipes
