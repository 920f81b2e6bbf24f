#include "recipes/compare.h"

namespace divscale::recipes {
namespace {

// For operands that are no NaNs. Bits order positive numbers, and reverse the order of all else. Equal ones may pass.
Bool is_below(const Format& f, const Bits& a, const Bits& b) { return differ(a < b, f.is_negative(a | b)); }

Bool is_less(const Format& f, const Bits& a, const Bits& b) { return is_below(f, a, b) && a != b && !f.is_zero(a | b); }

Bits number_among(const Format& f, const Bits& a, const Bits& b, const Bool& prefers_b) {
  return select(f.is_nan(a) || (prefers_b && !f.is_nan(b)), b, a);
}

Bits lesser(const Format& f, const Bits& a, const Bits& b) { return number_among(f, a, b, is_below(f, b, a)); }
Bits greater(const Format& f, const Bits& a, const Bits& b) { return number_among(f, a, b, is_below(f, a, b)); }

}  // namespace

std::string relation_name(unsigned relation) {
  std::string name;
  for (const char* outcome : {"less", "equal", "greater", "unordered"}) {
    if (relation % 2 != 0) name += (name.empty() ? "" : "_") + std::string(outcome);
    relation /= 2;
  }
  return name;
}

Bool holds(const Format& f, unsigned relation, const Bits& a, const Bits& b, const Bool& less, const Bool& greater) {
  const auto has = [&](unsigned outcome) { return Bool((relation & outcome) != 0); };
  const Bool unordered = f.is_nan(a) || f.is_nan(b);
  const Bool in_order = (has(Relation::less) && less) || (has(Relation::greater) && greater) ||
                        (has(Relation::equal) && !(less || greater));
  return select(has(Relation::unordered), unordered || in_order, !unordered && in_order);
}

Bits minimum(const Setting& s, const Bits& a, const Bits& b) { return lesser(s.format, s.read(a), s.read(b)); }
Bits maximum(const Setting& s, const Bits& a, const Bits& b) { return greater(s.format, s.read(a), s.read(b)); }

Bits clamped(const Setting& s, const Bits& x, const Bits& lowest, const Bits& highest) {
  return lesser(s.format, maximum(s, x, lowest), s.read(highest));
}

Bool compare(const Setting& s, const Bits& a, const Bits& b) {
  const Format& f = s.format;
  return holds(f, s.detail, a, b, is_less(f, s.read(a), s.read(b)), is_less(f, s.read(b), s.read(a)));
}

}  // namespace divscale::recipes
