// Every recipe here starts from the device's InverseSqrt of an f32, which Vulkan promises within 2 ulp.
#include "recipes/square_root.h"

#include <algorithm>

#include "recipes/remainder.h"

namespace divscale::recipes {
namespace {

Float rough_reciprocal_root(const Float& x) { return apply(emit::Primitive::InverseSqrt, x); }

// A number as m * 4^k, with m in [1, 4).
struct Radicand {
  Bits m;            // with the format's fraction bits
  Int biased_k;      // k + bias
  Float reciprocal;  // of the root of m: at most 3.5 * 2^-23 off
};

Radicand radicand_of(const Setting& s, const Bits& x) {
  const Format& f = s.format;
  const Unpacked value = s.unpack(x, Range::Any);
  const Uint twice_k = as_uint(value.exponent + f.bias());
  const Bits m = select((twice_k & 1) != 0, value.significand << 1, value.significand);
  const int dropped = std::max(f.precision() + 1 - 31, 0);
  const Float leading = to_single((m >> dropped)[0]) * single_number(1, dropped - f.fraction_bits());
  return {m, as_int(twice_k >> 1), rough_reciprocal_root(leading)};
}

// A factor that makes up for errors of up to 8 * 2^-23, so that an estimate is never too large.
Float just_below_power_of_two(int exponent) { return single_number((1 << 20) - 1, exponent - 20); }

Bits with_root_specials(const Setting& s, const Real& x, const Bits& of_zero, const Bits& of_infinity,
                        const Bits& otherwise) {
  const Format& f = s.format;
  const Bits nan = s.any_nan ? f.default_nan() : select(f.is_nan(x), s.passed(x), f.default_nan());
  return emit::first_match<Bits>(
      {{s.reads_zero(x), f.sign(x) | of_zero}, {x < f.infinity(), otherwise}, {x == f.infinity(), of_infinity}}, nan);
}

// As by hand, with digits that are estimated in f32. With n bits of the root R known, the remainder is (m - R^2) * 2^n,
// and the next b bits are about that over twice the true root. An estimate is less than 0.25 too small from the floats,
// and for b <= n - 2 less than 0.5 from the square of the digit. So R stays less than two of its last places short.
Bits root_by_digits(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const int wanted_bits = f.precision();
  const int dropped = std::max(wanted_bits + 3 - 31, 0);
  const Radicand radicand = radicand_of(s, x);

  Bits root = Bits(0).resized(f.words());  // both in units of 2^-wanted_bits
  Bits remainder = radicand.m << 1;
  for (int known_bits = 0; known_bits < wanted_bits;) {
    const int bits = std::min(known_bits == 0 ? 16 : 14, wanted_bits - known_bits);
    const Float scale = just_below_power_of_two(dropped + bits - wanted_bits - (known_bits == 0 ? 0 : 1));
    const Bits digit(truncate_to_uint(to_single((remainder >> dropped)[0]) * (radicand.reciprocal * scale)));
    known_bits += bits;
    const Bits next = root + (digit.resized(f.words()) << (wanted_bits - known_bits));
    remainder = (remainder << bits) - (root + next) * digit;
    root = next;
  }
  const Bits step = root << 1 | 1;
  const Bits sticky(one_if(remainder != 0 && remainder != step));
  const Bits exact = root + Bits(one_if(remainder >= step));
  const Bits rounded = s.round(0, {radicand.biased_k, exact << 1 | sticky, least_guard_bits}, Range::Normal);
  return with_root_specials(s, x, 0, f.infinity(), rounded);
}

// To n bits, q is 2^n / sqrt(m), and its shortfall is 1 - m * q^2 in those units. That is small, so its low bits are
// all of it. A step of Newton's finds up to 18 more bits and leaves q less than two short. Then the sign of a shortfall
// decides. Only a power of two is exact, and nothing is a tie.
Bits reciprocal_root_by_shortfall(const Setting& s, const Real& x) {
  const Format& f = s.format;
  const Radicand radicand = radicand_of(s, x);
  const size_t words = 2 * f.words();
  int bits = std::min(f.precision(), single.precision()) + 1;
  const auto unit = [&] { return 2 * bits + f.fraction_bits(); };
  const auto shortfall = [&](const Bits& q) {
    return (Bits(1).resized(words) << unit()) - q.resized(words) * q * radicand.m;
  };
  Bits q = Bits(truncate_to_uint(radicand.reciprocal * just_below_power_of_two(bits))).resized(f.words());
  const auto refine = [&](int more_bits) {
    q = q << more_bits;
    bits += more_bits;
    const int dropped = unit() - bits - 11;
    const Float scale = radicand.reciprocal * just_below_power_of_two(dropped + bits - unit() - 1);
    q = q + Bits(truncate_to_uint(to_single((shortfall(q) >> dropped)[0]) * scale));
  };
  if (f.width() == 32) refine(0);
  if (f.width() == 64) {
    refine(12);  // the first estimate lacks nearly six of its own bits
    refine(17);
  }
  q = q + Bits(one_if(as_int(shortfall(q + 1).top()) >= 0));
  const Bits rounded = f.in_exponent_field(2 * f.bias() - 2 - radicand.biased_k) + ((q + 1) >> 1);
  return with_root_specials(s, x, s.mode.switches.fp16_ovfl ? f.largest() : f.infinity(), 0, rounded);
}

// An f32 as m * 4^k, with m in [1, 4), so that no term of a correction can underflow. `shift` is k in the exponent
// field.
struct ScaledSingle {
  Bits m;
  Bits shift;

  explicit ScaledSingle(const Bits& x)
      : m(((x + single.smallest_normal()) & (2 * single.smallest_normal() - 1)) + single.one()),
        shift((x >> 1) - (m >> 1)) {}
};

// Each corrected estimate errs by less than 2^-40, and is then made to fall 2^-39 to 2^-37 short. So it rounds to the
// right result or the one below, and an exact test tells which.
Bits single_root_by_fma(const Bits& x) {
  const ScaledSingle scaled(x);
  const Float m = single.as_float(scaled.m);
  const Float reciprocal = rough_reciprocal_root(m);
  const Float estimate = m * reciprocal;
  const Float remainder = fma(-estimate, estimate, m) - single_number(1, -36);
  const Bits lower = Format::as_bits(fma(remainder, reciprocal * single_number(1, -1), estimate));
  // Tuckerman's test: the root is above the midpoint of two neighbours if m is above their product.
  const Bits excess = Format::as_bits(fma(-single.as_float(lower), single.as_float(lower + 1), m));
  return lower + Bits(one_if(as_int(excess[0]) > 0)) + scaled.shift;
}

Bits single_reciprocal_root_by_fma(const Bits& x) {
  const ScaledSingle scaled(x);
  const Float m = single.as_float(scaled.m);
  const Float estimate = rough_reciprocal_root(m);
  const Float root = m * estimate;
  const Float shortfall =
      fma(fma(-m, estimate, root), estimate, fma(-root, estimate, single_number(1, 0))) - single_number(1, -37);
  const Bits lower = Format::as_bits(fma(shortfall, estimate * single_number(1, -1), estimate));
  // With the midpoint above in units of 2^-25, m times its square is so near 2^73 that the low 64 bits tell the side.
  const Bits midpoint = (lower - single.power_of_two(-2)) * 2 + 1;
  const Bits significand = unpack(single, scaled.m, Range::Normal).significand;
  const Bits whole_m = select(scaled.m < single.power_of_two(1), significand, significand << 1);
  return lower + Bits((midpoint.resized(2) * midpoint * whole_m).top() >> 31) - scaled.shift;
}

bool has_fast_root(const Setting& s) { return s.trusts_fma() && s.format.width() == 32; }

}  // namespace

Bits call_square_root(const Setting& s, const Bits& x) {
  return call_routine("general_sqrt", s, [](auto& own, auto& y) { return root_by_digits(own, y[0]); }, {x});
}

Bits square_root(const Setting& s, const Real& x) {
  return has_fast_root(s) ? with_root_specials(s, x, 0, single.infinity(), single_root_by_fma(x))
                          : root_by_digits(s, x);
}

Bits reciprocal_root(const Setting& s, const Real& x) {
  if (!has_fast_root(s)) return reciprocal_root_by_shortfall(s, x);
  return with_root_specials(s, x, single.infinity(), 0, single_reciprocal_root_by_fma(x));
}

}  // namespace divscale::recipes
