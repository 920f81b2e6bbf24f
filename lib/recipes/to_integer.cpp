#include "recipes/to_integer.h"

namespace divscale::recipes {
namespace {

using emit::Primitive;

Bits natively(Primitive rounding, const Format& f, const Bits& x) {
  return Format::as_bits(apply(rounding, f.as_float(x)));
}

// Takes the magnitude of a finite result from the device, and all else from x: rounding never changes the sign, not
// even on the way to zero. The carry sets the quiet bit of a NaN and of no infinity. Only a select keeps out what a
// driver makes of those two.
Bits with_sign_and_nan(const Format& f, const Bits& x, const Bits& rounded) {
  const Bits quieted = x | ((x + (f.quiet_bit() - 1)) & f.quiet_bit());
  const int above_exponent = 32 - (f.width() - 1) % 32;
  const Bool is_finite = (Bits(x.top()) << above_exponent) < (Bits(Bits(f.infinity()).top()) << above_exponent);
  return f.sign(x) | f.magnitude(select(is_finite, rounded, quieted));
}

// Subnormals of the sign `outward` round to one, as the smallest normal does, or when flushed to zero. The device is
// given those instead. The other subnormals round to zero on every device.
Bits round_directed(const Setting& s, Primitive rounding, uint64_t outward, const Bits& x) {
  const Format& f = s.format;
  const Bits above_zero = x - (outward + 1);
  const Bits raised = select(above_zero < f.fraction_mask(), f.fraction_mask(), above_zero) + (outward + 1);
  return with_sign_and_nan(f, x, natively(rounding, f, s.mode.flushes() ? f.flushed(x) : raised));
}

// With no float at all. A negative number first gains every bit below the units, so that it carries unless it is whole.
Bits round_down_on_bits(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  const Int places = clamp(f.bias() + f.fraction_bits() - f.exponent(x), 0, f.fraction_bits());
  const Bits below_units = shift_left(Bits(1).resized(f.words()), places) - 1;
  const Bits raised = x + select(f.is_negative(x), below_units, 0);
  return emit::first_match<Bits>(
      {
          {f.is_nan(x), f.quiet(x)},
          {f.is_zero(s.read(x)), f.sign(x)},
          {f.exponent(x) < f.bias(), select(f.is_negative(x), Bits(f.sign_bit() | f.one()), 0)},
      },
      raised - (raised & below_units));
}

// On some CPUs, lavapipe returns doubles above 2^24 unchanged from Trunc and RoundEven. Its Floor is right.
bool avoids_native_nearest(const Format& f) { return f.width() == 64; }

// Every operation here is exact, below the magnitude from which all floats are integers.
Bits round_to_nearest(const Format& f, const Bits& x, bool ties_to_even) {
  const Float magnitude = f.as_float(f.magnitude(x));
  const Float whole = apply(Primitive::Floor, magnitude);
  const Bits rest = f.magnitude(Format::as_bits(magnitude - whole));
  const uint64_t half = f.power_of_two(-1);
  const uint64_t all_integers = f.power_of_two(f.fraction_bits());
  const Bool is_odd = (Format::as_bits(whole + f.as_float(all_integers)) & 1) != 0;
  const Bool goes_up =
      and_then(f.magnitude(x) < all_integers, ties_to_even ? rest > half || (rest == half && is_odd) : rest >= half);
  return with_sign_and_nan(f, x, Format::as_bits(select(goes_up, whole + f.as_float(f.one()), whole)));
}

}  // namespace

Bits round_down(const Setting& s, const Bits& x) {
  return s.has_floats ? round_directed(s, Primitive::Floor, s.format.sign_bit(), x) : round_down_on_bits(s, x);
}

Bits round_up(const Setting& s, const Bits& x) { return round_directed(s, Primitive::Ceil, 0, x); }

Bits round_toward_zero(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  if (avoids_native_nearest(f)) return with_sign_and_nan(f, x, natively(Primitive::Floor, f, f.magnitude(x)));
  return with_sign_and_nan(f, x, natively(Primitive::Trunc, f, x));
}

Bits round_ties_even(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  if (avoids_native_nearest(f)) return round_to_nearest(f, x, true);
  return with_sign_and_nan(f, x, natively(Primitive::RoundEven, f, x));
}

Bits round_ties_away(const Setting& s, const Bits& x) { return round_to_nearest(s.format, x, false); }

// x - floor(x) is exact, except in (-1/2, 0), where it is 1 + x and a device may round either way. There x is first
// rounded to the result's last place, which makes the sum exact too.
Bits fraction(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  const Float value = f.as_float(x);
  const Bits scaled = Format::as_bits(value * f.as_float(f.power_of_two(f.precision())));
  const bool truncates = s.mode.rounding == Rounding::TowardZero;
  const Float places = f.as_float(truncates ? natively(Primitive::Floor, f, scaled) : round_ties_even(s, scaled));
  const Float one_plus_value = fma(places, f.as_float(f.power_of_two(-f.precision())), f.as_float(f.one()));
  const Bool is_small_negative = x - f.sign_bit() < f.power_of_two(-1);
  const Float difference = select(is_small_negative, one_plus_value, value - apply(Primitive::Floor, value));
  return emit::first_match<Bits>(
      {
          {f.is_nan(x), f.quiet(x)},
          {f.is_infinite(x), f.default_nan()},
          {f.is_zero(s.read(x)), 0},
          {x < f.smallest_normal(), x},
          {Bool(truncates) && f.is_zero_or_subnormal(x), f.one() - 1},
      },
      f.magnitude(Format::as_bits(difference)));
}

}  // namespace divscale::recipes
