// The device's own instructions on bits, whatever it does with subnormals.
#pragma once

#include "recipes/compare.h"
#include "recipes/scale_by.h"

namespace divscale::recipes::instructions {

inline Bits bits_of(emit::Primitive primitive, const Format& result, std::initializer_list<emit::NodePtr> operands) {
  return Format::as_bits(Float(emit::make(primitive, result.float_type(), operands)));
}

template <emit::Primitive primitive, typename... Operands>
Bits apply(const Setting& s, const Operands&... operands) {
  return bits_of(primitive, s.format, {s.format.as_float(operands).node...});
}

inline Bits clamped(const Setting& s, const Bits& x, const Bits& lowest, const Bits& highest) {
  const Format& f = s.format;
  return Format::as_bits(clamp(f.as_float(x), f.as_float(lowest), f.as_float(highest)));
}

inline Bool compare(const Setting& s, const Bits& a, const Bits& b) {
  const Format& f = s.format;
  const auto has = [&](unsigned outcome) { return Bool((s.detail & outcome) != 0); };
  return emit::first_match<Bool>({{f.is_nan(a) || f.is_nan(b), has(Relation::unordered)},
                                  {f.as_float(a) < f.as_float(b), has(Relation::less)},
                                  {f.as_float(b) < f.as_float(a), has(Relation::greater)}},
                                 has(Relation::equal));
}

inline Bits ldexp(const Setting& s, const Bits& x, const Bits& k) {
  return bits_of(emit::Primitive::Ldexp, s.format, {s.format.as_float(x).node, limited_exponent(k, s.detail).node});
}

inline Bits widen(const Setting& s, const Bits& x) {
  return bits_of(emit::Primitive::FloatConvert, Format(s.detail), {s.format.as_float(x).node});
}

inline Bits narrow(const Setting& s, const Bits& x) {
  return bits_of(emit::Primitive::FloatConvert, s.format, {Format(s.detail).as_float(x).node});
}

}  // namespace divscale::recipes::instructions
