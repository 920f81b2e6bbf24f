#include "recipes/cube.h"

#include "recipes/native.h"

namespace divscale::recipes {
namespace {

// A direction's major axis. Comparisons flush, and fail on a NaN.
class MajorAxis {
 public:
  MajorAxis(const Setting& s, const Real& x, const Real& y, const Real& z)
      : is_z_(reaches(s, z, x) && reaches(s, z, y)),
        is_y_(reaches(s, y, x)),
        coordinate_(choose(x, y, z), x.known & y.known & z.known),
        is_negative_(is_below_zero(s, coordinate_)) {}

  Bits choose(const Bits& for_x, const Bits& for_y, const Bits& for_z) const {
    return emit::first_match<Bits>({{is_z_, for_z}, {is_y_, for_y}}, for_x);
  }
  const Real& coordinate() const { return coordinate_; }
  const Bool& is_negative() const { return is_negative_; }

 private:
  // On bits, a NaN's magnitude is above any number's.
  static Bool reaches(const Setting& s, const Real& a, const Real& b) {
    const Format& f = s.format;
    if (s.method == Method::Portable) return !f.is_nan(a) && f.magnitude(a) >= f.magnitude(f.flushed(b));
    return abs(f.as_float(b)) < abs(f.as_float(a)) || abs(f.as_float(b)) == abs(f.as_float(a));
  }

  static Bool is_below_zero(const Setting& s, const Real& x) {
    const Format& f = s.format;
    if (s.method == Method::Portable)
      return x - (f.sign_bit() | f.smallest_normal()) < f.infinity() - f.fraction_mask();
    return f.as_float(x) < f.as_float(0);
  }

  Bool is_z_;
  Bool is_y_;
  Real coordinate_;
  Bool is_negative_;
};

Bits as_result(const Setting& s, const Real& x) { return select(s.format.is_nan(x), s.passed(x), x); }

}  // namespace

Bits cube_face(const Setting& s, const Real& x, const Real& y, const Real& z) {
  const Format& f = s.format;
  const MajorAxis axis(s, x, y, z);
  return select(axis.is_negative(), axis.choose(f.number(1, 0), f.number(3, 0), f.number(5, 0)),
                axis.choose(0, f.number(2, 0), f.number(4, 0)));
}

Bits cube_s(const Setting& s, const Real& x, const Real& y, const Real& z) {
  const Format& f = s.format;
  const MajorAxis axis(s, x, y, z);
  const Bits turn = f.sign_if(axis.is_negative());
  return as_result(s, {axis.choose(z ^ f.sign_bit() ^ turn, x, x ^ turn), x.known & z.known});
}

Bits cube_t(const Setting& s, const Real& x, const Real& y, const Real& z) {
  const Format& f = s.format;
  const MajorAxis axis(s, x, y, z);
  const Bits minus_y = y ^ f.sign_bit();
  return as_result(s, {axis.choose(minus_y, z ^ f.sign_if(axis.is_negative()), minus_y), y.known & z.known});
}

Bits cube_major(const Setting& s, const Real& x, const Real& y, const Real& z) {
  const Format& f = s.format;
  const Real major = MajorAxis(s, x, y, z).coordinate();
  if (s.method != Method::Portable) {
    const Bits doubled = Format::as_bits(fma(f.as_float(major), f.as_float(f.power_of_two(1)), native::plus_zero(s)));
    return select(Bool(!s.any_nan) && f.is_nan(major), s.passed(major), doubled);
  }
  return emit::first_match<Bits>(
      {
          {!f.is_finite(major), as_result(s, major)},
          {f.is_zero_or_subnormal(major), s.mode.rounding == Rounding::Down ? f.sign(major) : 0},
          {f.exponent(major) == f.special_exponent() - 1, s.overflow(f.sign(major))},
      },
      major + f.smallest_normal());
}

}  // namespace divscale::recipes
