#include "recipes/terms.h"

namespace divscale::recipes::in_integers {

Unpacked read_as_stored(const Setting& s, const Bits& x, Range range) {
  if (range == Range::Normal || !s.mode.flushes_inputs()) return unpack_as_stored(s.format, x, range);
  const Unpacked value = unpack(s.format, x, Range::Normal);
  return {value.exponent, select(value.exponent == 0, 0, value.significand)};
}

Term term_of(const Setting& s, const Bits& x, size_t words, Range range) {
  const Format& f = s.format;
  const Unpacked value = read_as_stored(s, x, range);
  return {f.is_negative(x), value.exponent, value.significand.resized(words) << (unit_bit(words) - f.fraction_bits())};
}

Term product_of(const Setting& s, const Bits& a, const Bits& b, Range range) {
  const Format& f = s.format;
  const size_t words = product_words(f);
  const auto factor = [&](const Bits& x) {
    const Unpacked value = read_as_stored(s, x, range);
    return Unpacked{value.exponent, value.significand << (unit_bit(words) / 2 - f.fraction_bits())};
  };
  const Unpacked x = factor(a);
  const Unpacked y = factor(b);
  return {f.is_negative(a ^ b), x.exponent + y.exponent - (f.bias() - 1), x.significand.resized(words) * y.significand};
}

Bits narrowed(const Format& f, const Bits& wide) {
  return shift_right_sticky(wide, static_cast<int>(32 * (wide.size() - f.words()))).resized(f.words());
}

Bits normalize_and_round(const Setting& s, const Bits& sign, const Int& exponent, const Bits& significand,
                         Range range) {
  const Format& f = s.format;
  const Int shift = unit_bit(significand.size()) + 1 - highest_bit(significand);
  const int guard_bits = unit_bit(f.words()) + 1 - f.fraction_bits();
  return s.round(sign, {exponent + 1 - shift, narrowed(f, shift_left(significand, shift)), guard_bits}, range);
}

// Both terms end in at least six zero bits. So aligning loses bits only from a term that is too small to cancel more
// than two of the other's, and the sticky bit stays below the guard bits. Leading zeros do no harm: a subnormal term
// has the result's last place, and a product with one subnormal factor still has the full precision.
Bits rounded_sum(const Setting& s, const Term& x, const Term& y, const Int& k, const Bits& zero, Range range) {
  const Bool x_leads = x.exponent > y.exponent;
  const Int exponent = max(x.exponent, y.exponent);
  const Bits leading = select(x_leads, x.significand, y.significand);
  const Bits aligned =
      shift_right_sticky(select(x_leads, y.significand, x.significand), exponent - min(x.exponent, y.exponent));

  const Bits signed_sum = select(differ(x.negative, y.negative), leading - aligned, leading + aligned);
  const Bool turned = as_int(signed_sum.top()) < 0;
  const Bits sum = select(turned, aligned - leading, signed_sum);
  const Bits sign = s.format.sign_if(differ(select(x_leads, x.negative, y.negative), turned));
  return select(sum == 0, zero, normalize_and_round(s, sign, exponent + k, sum, range));
}

}  // namespace divscale::recipes::in_integers
