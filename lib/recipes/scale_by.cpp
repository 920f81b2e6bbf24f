#include "recipes/scale_by.h"

namespace divscale::recipes {
namespace {

Bits scale_any(const Setting& s, const std::vector<Bits>& operands) {
  const Format& f = s.format;
  const Bits& x = operands[0];
  const Unpacked value = s.unpack(x, Range::Any);
  const Unpacked scaled{value.exponent + as_int(operands[1][0]), value.significand << guard_bits};
  return emit::first_match<Bits>({{f.is_nan(x), f.quiet(x)}, {f.is_infinite(x), x}, {s.reads_zero(x), f.sign(x)}},
                                 s.round(f.sign(x), scaled, Range::Any));
}

}  // namespace

Bits scale_by(const Setting& s, const Bits& x, const Int& k) {
  return call_routine("general_scale", s, scale_any, {x.resized(s.format.words()), Bits(as_uint(k))});
}

Int limited_exponent(const Bits& k, unsigned width) {
  constexpr int limit = 1 << 12;
  const Int low = width == 16 ? as_int((k[0] & 0xffff) ^ 0x8000) - 0x8000 : as_int(k[0]);
  const Bool fits = Bool(width != 64) || k[1] + (k[0] >> 31) == 0;
  return select(fits, clamp(low, -limit, limit), select(as_int(k[1]) < 0, Int(-limit), Int(limit)));
}

}  // namespace divscale::recipes
