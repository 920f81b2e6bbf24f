#include "recipes/scale_by.h"

namespace divscale::recipes {
namespace {

Bits scale_any(const Setting& s, const Real& x, const Int& k) {
  const Format& f = s.format;
  const Unpacked value = s.unpack(x, Range::Any);
  const Unpacked scaled{value.exponent + k, value.significand << least_guard_bits, least_guard_bits};
  return s.with_special(x, s.round(f.sign(x), scaled, Range::Any));
}

}  // namespace

Bits scale_by(const Setting& s, const Real& x, const Bits& k) { return scale_any(s, x, limited_exponent(k, 32)); }

Bits call_scale_by(const Setting& s, const Bits& x, const Int& k) {
  const auto body = [](auto& own, auto& operands) { return scale_any(own, operands[0], as_int(operands[1][0])); };
  return call_routine("general_scale", s, body, {x.resized(s.format.words()), Bits(as_uint(k))});
}

Int limited_exponent(const Bits& k, unsigned width) {
  constexpr int limit = 1 << 12;
  const Int low = width == 16 ? as_int((k[0] & 0xffff) ^ 0x8000) - 0x8000 : as_int(k[0]);
  const Bool fits = Bool(width != 64) || k[1] + (k[0] >> 31) == 0;
  return select(fits, clamp(low, -limit, limit), select(as_int(k[1]) < 0, Int(-limit), Int(limit)));
}

Bits frexp_fraction(const Setting& s, const Real& x) {
  const Format& f = s.format;
  return s.with_special(x, f.sign(x) | f.power_of_two(-1) | (s.unpack(x, Range::Any).significand & f.fraction_mask()));
}

Bits frexp_exponent(const Setting& s, const Real& x) {
  const Int exponent = s.unpack(x, Range::Any).exponent + (1 - s.format.bias());
  const Uint word = s.format.width() == 16 ? as_uint(exponent) & 0xffff : as_uint(exponent);
  return select(s.reads_zero(x) || !s.format.is_finite(x), 0, Bits(word));
}

}  // namespace divscale::recipes
