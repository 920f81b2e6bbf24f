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
  return s.with_nans({x}, f.is_negative(x) && !s.reads_zero(x),
                     emit::first_match<Bits>({{s.reads_zero(x), f.sign(x)}, {!f.is_finite(x), x}}, rounded));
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
  const Bits infinite = f.sign(x) | (s.mode.switches.fp16_ovfl ? f.largest() : f.infinity());
  return s.with_nans({x}, f.is_negative(x) && !s.reads_zero(x),
                     emit::first_match<Bits>({{s.reads_zero(x), infinite}, {!f.is_finite(x), 0}}, rounded));
}

// The true root is estimate + correction / 2, but for an error below 2^-20 of that half. So it lies between two sums.
// Where they round alike, as all but about one in 200,000 do, it rounds the same. The range leaves every term normal.
Bits settle_root(const Bits& x, const Float& estimate, const Float& correction, const Bits& general) {
  constexpr uint64_t whole = 1 << 19;
  const Bits nearer = Format::as_bits(fma(correction, single_number(whole - 1, -20), estimate));
  const Bits farther = Format::as_bits(fma(correction, single_number(whole + 1, -20), estimate));
  const uint64_t lowest = single.power_of_two(-64);
  return branch(or_else(x - lowest >= single.power_of_two(100) - lowest, nearer != farther), general, nearer);
}

bool has_fast_root(const Setting& s) { return s.trusts_fma() && s.format.width() == 32; }

}  // namespace

Bits call_square_root(const Setting& s, const Bits& x) {
  return call_routine("general_sqrt", s, [](auto& own, auto& y) { return root_by_digits(own, y[0]); }, {x});
}

Bits square_root(const Setting& s, const Real& x) {
  if (!has_fast_root(s)) return root_by_digits(s, x);
  const Float value = single.as_float(x);
  const Float reciprocal = rough_reciprocal_root(value);
  const Float estimate = value * reciprocal;
  const Bits general = branch(x != 0, call_square_root(s, x), x);
  return settle_root(x, estimate, fma(-estimate, estimate, value) * reciprocal, general);
}

Bits reciprocal_root(const Setting& s, const Real& x) {
  if (!has_fast_root(s)) return reciprocal_root_by_shortfall(s, x);
  const Float value = single.as_float(x);
  const Float estimate = rough_reciprocal_root(value);
  const Float root = value * estimate;
  const Float shortfall = fma(fma(-value, estimate, root), estimate, fma(-root, estimate, single_number(1, 0)));
  const auto body = [](auto& own, auto& y) { return reciprocal_root_by_shortfall(own, y[0]); };
  return settle_root(x, estimate, shortfall * estimate, call_routine("general_rsq", s, body, {x}));
}

}  // namespace divscale::recipes
