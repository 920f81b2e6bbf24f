#include "recipes/to_integer.h"

#include "recipes/in_integers.h"

namespace divscale::recipes {
namespace {

using emit::Primitive;

Bits rounded_by_device(Primitive rounding, const Format& f, const Bits& x) {
  return Format::as_bits(apply(rounding, f.as_float(x)));
}

// Takes the magnitude of a finite result from the device, and all else from x: rounding never changes the sign, even if
// the result is zero. The carry sets the quiet bit of a NaN but not of an infinity. Only a select reliably discards
// what a driver computes for NaNs and infinities.
Bits with_sign_and_nan(const Setting& s, const Real& x, const Bits& rounded) {
  const Format& f = s.format;
  const Bits special = s.quiets() && !x.known.is_number ? x | ((x + (f.quiet_bit() - 1)) & f.quiet_bit()) : Bits(x);
  const int above_exponent = 32 - (f.width() - 1) % 32;
  const Bool is_finite = (Bits(x.top()) << above_exponent) < (Bits(Bits(f.infinity()).top()) << above_exponent);
  return f.sign(x) | f.magnitude(select(Bool(x.known.is_finite) || is_finite, rounded, special));
}

// A subnormal with the sign `outward` rounds to magnitude 1, or to zero if the mode flushes it. So the device is given
// the smallest normal or a zero in its place. Subnormals of the other sign round to zero on every device.
Bits round_directed(const Setting& s, Primitive rounding, uint64_t outward, const Real& x) {
  const Format& f = s.format;
  const Bits above_zero = x - (outward + 1);
  const Bits raised = select(above_zero < f.fraction_mask(), f.fraction_mask(), above_zero) + (outward + 1);
  const Real read = s.read(x);
  return with_sign_and_nan(s, x, rounded_by_device(rounding, f, select(read.known.is_flushed, read, raised)));
}

// Flushes first, since Mesa treats a select among subnormal constants, such as the bits of a boolean, as a whole number
// and skips the rounding.
Bits flushed_and_rounded(Primitive rounding, const Format& f, const Real& x) {
  return rounded_by_device(rounding, f, f.flushed(x));
}

// Rounds in integers: adds an increment that carries where the value should round up, then clears the fraction bits.
Bits round_on_bits(const Setting& s, Rounding rounding, const Real& x) {
  const Format& f = s.format;
  const Int places = clamp(f.bias() + f.fraction_bits() - f.exponent(x), 0, f.fraction_bits());
  const Bits unit = shift_left(Bits(1).resized(f.words()), places);
  const Bool away = rounds_away(f, {.rounding = rounding}, x);
  const bool is_nearest = rounding == Rounding::NearestEven;
  // From 1 to 2 the unit is the exponent's lowest bit, which is set there too.
  const Bits gain = is_nearest ? (unit - Bits(one_if((x & unit) == 0))) >> 1 : select(away, unit - 1, 0);
  const Bits raised = x + gain;
  const Bool reaches_one = is_nearest ? f.magnitude(x) > f.power_of_two(-1) : away && !s.reads_zero(x);
  return emit::first_match<Bits>({{Bool(s.quiets()) && f.is_nan(x), f.quiet(x)},
                                  {f.exponent(x) < f.bias(), f.sign(x) | select(reaches_one, Bits(f.one()), 0)}},
                                 raised - (raised & (unit - 1)));
}

// On some CPUs, lavapipe returns doubles above 2^24 unchanged from Trunc and RoundEven. Its Floor is right.
bool avoids_native_nearest(const Format& f) { return f.width() == 64; }

// Every operation here is exact, below the magnitude from which all floats are integers.
Bits round_to_nearest(const Setting& s, const Real& x, bool ties_to_even) {
  const Format& f = s.format;
  const Float magnitude = f.as_float(f.magnitude(x));
  const Float whole = apply(Primitive::Floor, magnitude);
  const Bits rest = f.magnitude(Format::as_bits(magnitude - whole));
  const uint64_t half = f.power_of_two(-1);
  const uint64_t all_integers = f.power_of_two(f.fraction_bits());
  const Bool is_odd = (Format::as_bits(whole + f.as_float(all_integers)) & 1) != 0;
  const Bool goes_up =
      and_then(f.magnitude(x) < all_integers, ties_to_even ? rest > half || (rest == half && is_odd) : rest >= half);
  return with_sign_and_nan(s, x, Format::as_bits(select(goes_up, whole + f.as_float(f.one()), whole)));
}

// For an x in (-1/2, 0), where a device may round 1 + x either way. So x is first rounded to the sum's last place.
Float one_plus(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  const Real scaled(Format::as_bits(f.as_float(x) * f.as_float(f.power_of_two(f.precision()))), {true, true, true});
  const Primitive direction = s.mode.rounding == Rounding::Up ? Primitive::Ceil : Primitive::Floor;
  const Bits places = s.mode.is_nearest() ? round_ties_even(s, scaled) : rounded_by_device(direction, f, scaled);
  return fma(f.as_float(places), f.as_float(f.power_of_two(-f.precision())), f.as_float(f.one()));
}

// Of a finite x. Elsewhere than in (-1/2, 0), x - floor(x) is exact.
Bits finite_fraction(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Real read = s.read(x);
  if (!s.has_floats) {
    const Real whole(round_down(s, {read, {read.known.is_flushed, true, true}}) ^ f.sign_bit(), {true, true, true});
    return f.magnitude(in_integers::add(s, {x, {false, true, true}}, whole));
  }
  const Float value = f.as_float(read);
  const Bool needs_rounding = Bool(s.method != Method::TrustIeee) && read - (f.sign_bit() + 1) < f.power_of_two(-1);
  Bits usual =
      f.magnitude(Format::as_bits(select(needs_rounding, one_plus(s, x), value - apply(Primitive::Floor, value))));
  if (read.known.is_flushed) return usual;
  const bool rounds_up = s.mode.is_nearest() || s.mode.rounding == Rounding::Up;
  return emit::first_match<Bits>({{x < f.smallest_normal(), select(s.mode.flushes_results(), 0, x)},
                                  {f.is_subnormal(x), rounds_up ? f.one() : f.one() - 1}},
                                 usual);
}

Bits with_fraction_nans(const Setting& s, const Real& x, const Bits& finite) {
  const Format& f = s.format;
  return select(f.is_finite(x), finite, s.with_nans({x}, true, 0));
}

}  // namespace

Bits round_down(const Setting& s, const Real& x) {
  if (!s.has_floats) return round_on_bits(s, Rounding::Down, x);
  return round_directed(s, Primitive::Floor, s.format.sign_bit(), x);
}

Bits round_up(const Setting& s, const Real& x) {
  return s.has_floats ? round_directed(s, Primitive::Ceil, 0, x) : round_on_bits(s, Rounding::Up, x);
}

Bits round_toward_zero(const Setting& s, const Real& x) {
  const Format& f = s.format;
  if (!s.has_floats) return round_on_bits(s, Rounding::TowardZero, x);
  if (avoids_native_nearest(f)) return with_sign_and_nan(s, x, rounded_by_device(Primitive::Floor, f, f.magnitude(x)));
  return with_sign_and_nan(s, x, flushed_and_rounded(Primitive::Trunc, f, x));
}

Bits round_ties_even(const Setting& s, const Real& x) {
  const Format& f = s.format;
  if (!s.has_floats) return round_on_bits(s, Rounding::NearestEven, x);
  if (avoids_native_nearest(f)) return round_to_nearest(s, x, true);
  return with_sign_and_nan(s, x, flushed_and_rounded(Primitive::RoundEven, f, x));
}

Bits round_ties_away(const Setting& s, const Real& x) { return round_to_nearest(s, x, false); }

Bits fraction(const Setting& s, const Real& x) { return with_fraction_nans(s, x, finite_fraction(s, x)); }

Bits fraction_below_one(const Setting& s, const Real& x) {
  return with_fraction_nans(s, x, lesser(finite_fraction(s, x), s.format.one() - 1));
}

}  // namespace divscale::recipes
