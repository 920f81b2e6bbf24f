#include "judge/oracle/oracle.h"

#include <mpfr.h>

namespace divscale::judge {
namespace {

class Real {
 public:
  explicit Real(mpfr_prec_t precision) { mpfr_init2(&value_, precision); }
  explicit Real(const Format& f) : Real(f.precision()) {}
  Real(const Format& f, Encoding x) : Real(f) { mpfr_set_d(&value_, f.value(x), MPFR_RNDN); }
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(&value_); }

  mpfr_ptr get() { return &value_; }

 private:
  __mpfr_struct value_{};
};

// Of a value that the format holds exactly.
Encoding encode(const Format& f, double x) {
  if (std::isnan(x)) return f.qnan();
  const Encoding sign = std::signbit(x) ? f.sign_bit() : 0;
  if (std::isinf(x)) return sign | f.infinity();
  if (x == 0) return sign;
  const int exponent = std::max(std::ilogb(x) + f.bias, 1);
  const auto significand = static_cast<Encoding>(std::ldexp(std::abs(x), f.bias + f.fraction_bits - exponent));
  return sign | (f.pack(exponent - 1) + significand);
}

}  // namespace

// The first four rows of the fixup.
std::optional<Encoding> Oracle::special_quotient(Encoding n, Encoding d) {
  n = operand(n);
  d = operand(d);
  const Encoding sign = f_.sign(n ^ d);
  if (f_.is_nan(n)) return passed(n);
  if (f_.is_nan(d)) return passed(d);
  if ((f_.is_zero(n) && f_.is_zero(d)) || (f_.is_infinite(n) && f_.is_infinite(d))) return f_.qnan();
  if (f_.is_zero(d) || f_.is_infinite(n)) return sign | f_.infinity();
  if (f_.is_zero(n) || f_.is_infinite(d)) return sign;
  return std::nullopt;
}

Encoding Oracle::without_half_infinity(Encoding x) const {
  return f_.width == 16 && mode_.fp16_ovfl() && f_.is_infinite(x) ? x - 1 : x;
}

// `compute` rounds to the format's precision with no bound on the exponent, and returns MPFR's ternary value, from
// which mpfr_subnormalize avoids rounding twice. Flushing goes by that first result.
template <class Compute>
Encoding Oracle::rounded(int k, const Compute& compute) {
  Real result(f_);
  mpfr_ptr r = result.get();
  constexpr std::array directions{MPFR_RNDN, MPFR_RNDU, MPFR_RNDD, MPFR_RNDZ};
  const mpfr_rnd_t direction = directions.at(static_cast<size_t>(mode_.rounding(f_)));
  const int ternary = compute(r, direction);
  mpfr_mul_2si(r, r, k, MPFR_RNDN);
  const bool is_regular = mpfr_regular_p(r) != 0;
  if (is_regular) {
    const bool rounded_outward = ternary * mpfr_sgn(r) > 0;
    const bool is_smallest_normal = mpfr_cmp_si_2exp(r, mpfr_sgn(r), 1 - f_.bias) == 0;
    const bool is_tiny = mpfr_get_exp(r) < 2 - f_.bias;
    met_subnormal_ = met_subnormal_ || is_tiny || (is_smallest_normal && rounded_outward);
    if (is_tiny && !mode_.keeps_results(f_)) return mpfr_sgn(r) < 0 ? f_.sign_bit() : 0;
  }

  const mpfr_exp_t emin = mpfr_get_emin();
  const mpfr_exp_t emax = mpfr_get_emax();
  mpfr_set_emin(2 - f_.bias - f_.fraction_bits);
  mpfr_set_emax(f_.bias + 1);
  mpfr_subnormalize(r, mpfr_check_range(r, ternary, direction), direction);
  mpfr_set_emin(emin);
  mpfr_set_emax(emax);
  const Encoding bits = encode(f_, mpfr_get_d(r, MPFR_RNDN));
  return is_regular ? without_half_infinity(bits) : bits;
}

Encoding Oracle::operand(Encoding x) {
  if (!f_.is_subnormal(x)) return x;
  met_subnormal_ = true;
  return mode_.keeps_inputs(f_) ? x : f_.sign(x);
}

Encoding Oracle::round(double x, int k) {
  return rounded(k, [&](mpfr_ptr r, mpfr_rnd_t to) { return mpfr_set_d(r, x, to); });
}

Encoding Oracle::ldexp(Encoding x, int k) { return f_.is_nan(x) ? passed(x) : round(f_.value(operand(x)), k); }

Scaled Oracle::hardware_scale(Encoding s, Encoding d, Encoding n) {
  const int gap = f_.exponent(n) - f_.exponent(d);
  const bool flag = std::abs(gap) >= f_.gap;
  if (f_.is_zero(d) || f_.is_zero(n)) return {f_.qnan(), flag};

  const auto row = [&](int if_d, int otherwise) {
    return Scaled{ldexp(s, (s == d ? if_d : otherwise) * f_.scale), flag};
  };
  const bool huge_d = f_.exponent(d) >= 2 * f_.bias - 1;
  if (gap >= f_.gap) return row(+1, 0);
  if (f_.exponent(d) == 0) return row(+1, +1);
  if (huge_d && gap <= -f_.gap) return row(-1, 0);
  if (huge_d) return row(-1, -1);
  if (gap <= -f_.gap) return row(0, +1);
  if (f_.exponent(n) <= f_.tiny) return row(+1, +1);
  return row(0, 0);
}

Scaled Oracle::manual_scale(Encoding s, Encoding d, Encoding n) {
  if (f_.is_zero(d) || f_.is_zero(n)) return {f_.magnitude(f_.qnan()), false};

  const auto tiny = [&](Encoding x) { return f_.is_finite(d) && f_.exponent(Oracle(f_).div(x, d)) == 0; };
  const auto row = [&](bool flag, int k) { return Scaled{ldexp(s, k * f_.scale), flag}; };
  if (f_.exponent(n) - f_.exponent(d) >= f_.gap) return row(true, s == d ? 1 : 0);
  if (f_.exponent(d) == 0) return row(false, +1);
  if (tiny(f_.one()) && tiny(n)) return row(true, s == d ? 1 : 0);
  if (tiny(f_.one())) return row(false, -1);
  if (tiny(n)) return row(true, s == n ? 1 : 0);
  if (f_.exponent(n) <= f_.manual_tiny) return row(false, +1);
  return row(false, 0);
}

Scaled Oracle::div_scale(Encoding s, Encoding d, Encoding n, Rules rules) {
  if (rules == Rules::manual) return manual_scale(operand(s), operand(d), operand(n));
  return hardware_scale(operand(s), operand(d), operand(n));
}

Encoding Oracle::scaled_fma(Encoding a, Encoding b, Encoding c, int k) {
  if (f_.is_nan(a)) return passed(a);
  if (f_.is_nan(b)) return passed(b);
  if ((f_.is_zero(a) && f_.is_infinite(b)) || (f_.is_infinite(a) && f_.is_zero(b))) return f_.qnan();
  if (f_.is_nan(c)) return passed(c);
  return rounded(k, [&](mpfr_ptr r, mpfr_rnd_t to) {
    return mpfr_fma(r, Real(f_, a).get(), Real(f_, b).get(), Real(f_, c).get(), to);
  });
}

Encoding Oracle::div_fmas(Encoding a, Encoding b, Encoding c, bool vcc) {
  const int k = f_.exponent(c) > f_.bias ? f_.scale : -f_.scale;
  return scaled_fma(a, b, c, vcc ? k : 0);
}

Encoding Oracle::div_fixup(Encoding q, Encoding d, Encoding n) {
  if (const auto special = special_quotient(n, d)) return *special;
  const Encoding sign = f_.sign(n ^ d);
  if (f_.width != 16 && f_.exponent(n) - f_.exponent(d) < -(f_.bias + f_.fraction_bits))
    return round(sign != 0 ? -1 : 1, -2 * f_.bias);
  return f_.is_finite(q) ? sign | f_.magnitude(q) : overflow(sign);
}

Encoding Oracle::div_unfused(Encoding n, Encoding d, Rules rules, Mode steps) {
  Oracle step = with(steps);
  const Encoding y = div_scale(d, d, n, rules).value;
  const auto [x, vcc] = div_scale(n, d, n, rules);
  const Encoding minus_y = y ^ f_.sign_bit();
  Encoding r = step.rcp(y);
  r = step.fma(step.fma(minus_y, r, f_.one()), r, r);
  if (f_.width == 64) r = step.fma(r, step.fma(minus_y, r, f_.one()), r);
  Encoding q = step.mul(x, r);
  if (f_.width == 32) q = step.fma(step.fma(minus_y, q, x), r, q);
  return div_fixup(div_fmas(step.fma(minus_y, q, x), r, q, vcc), d, n);
}

Encoding Oracle::div(Encoding n, Encoding d) {
  if (const auto special = special_quotient(n, d)) return *special;
  return rounded(0, [&](mpfr_ptr r, mpfr_rnd_t to) { return mpfr_div(r, Real(f_, n).get(), Real(f_, d).get(), to); });
}

Oracle Oracle::estimating() const {
  const Oracle nearest = with(Direction::nearest_even);
  return f_.width == 32 ? nearest.with(Mode::flush) : nearest;
}

Encoding Oracle::rcp(Encoding x) const { return without_half_infinity(estimating().div(f_.one(), x)); }

Encoding Oracle::rsq(Encoding x) const {
  Oracle own = estimating();
  if (f_.is_nan(x) || f_.is_zero(own.operand(x))) return rcp(x);
  return own.rounded(0, [&](mpfr_ptr r, mpfr_rnd_t to) { return mpfr_rec_sqrt(r, Real(f_, x).get(), to); });
}

Encoding Oracle::sqrt(Encoding x) {
  if (f_.is_nan(x)) return passed(x);
  return rounded(0, [&](mpfr_ptr r, mpfr_rnd_t to) { return mpfr_sqrt(r, Real(f_, operand(x)).get(), to); });
}

Encoding Oracle::to_integer(Encoding x, Direction direction) {
  if (f_.is_nan(x)) return passed(x);
  constexpr std::array functions{mpfr_rint_roundeven, mpfr_rint_ceil, mpfr_rint_floor, mpfr_rint_trunc,
                                 mpfr_rint_round};
  return rounded(0, [&](mpfr_ptr r, mpfr_rnd_t to) {
    return functions.at(static_cast<size_t>(direction))(r, Real(f_, operand(x)).get(), to);
  });
}

Encoding Oracle::fract(Encoding x) { return add(x, to_integer(x, Direction::down) ^ f_.sign_bit()); }

template <class Function>
Encoding Oracle::of_number(Encoding x, const Function& function) {
  if (f_.is_nan(x)) return passed(x);
  return rounded(0, [&](mpfr_ptr r, mpfr_rnd_t to) { return function(r, Real(f_, operand(x)).get(), to); });
}

// MPFR's own range would end a huge power at infinity, where FP16_OVFL wants the largest half.
Encoding Oracle::exp(Encoding x) const {
  const Encoding far = Oracle(f_).round(1000);
  return estimating().of_number(f_.is_finite(x) && f_.magnitude(x) > far ? f_.sign(x) | far : x, mpfr_exp2);
}

Encoding Oracle::log(Encoding x) const {
  const Encoding result = estimating().of_number(x, mpfr_log2);
  return f_.sign(result) != 0 ? without_half_infinity(result) : result;
}

Encoding Oracle::sin(Encoding x) const {
  return with(Direction::nearest_even).of_number(x, [](mpfr_ptr r, mpfr_ptr turns, mpfr_rnd_t to) {
    const int ternary = mpfr_sinu(r, turns, 1, to);
    if (mpfr_zero_p(r) != 0 && mpfr_zero_p(turns) == 0) mpfr_set_zero(r, 1);
    return ternary;
  });
}

Encoding Oracle::cos(Encoding x) const {
  return with(Direction::nearest_even).of_number(x, [](mpfr_ptr r, mpfr_ptr turns, mpfr_rnd_t to) {
    return mpfr_cosu(r, turns, 1, to);
  });
}

Encoding Oracle::sum(std::span<const double> terms) {
  Real exact(mpfr_prec_t{4} * f64.bias);
  mpfr_set_zero(exact.get(), -1);
  for (const double term : terms) mpfr_add_d(exact.get(), exact.get(), term, MPFR_RNDN);
  return rounded(0, [&](mpfr_ptr r, mpfr_rnd_t to) { return mpfr_set(r, exact.get(), to); });
}

Encoding Oracle::two_over_pi(int skipped, int k) const {
  constexpr int known_bits = 1201;
  Real digits(mpfr_prec_t{2} * known_bits);
  mpfr_ptr x = digits.get();
  mpfr_const_pi(x, MPFR_RNDN);
  mpfr_ui_div(x, 2, x, MPFR_RNDN);
  mpfr_mul_2si(x, x, known_bits, MPFR_RNDN);
  mpfr_floor(x, x);
  mpfr_mul_2si(x, x, skipped - known_bits, MPFR_RNDN);
  mpfr_frac(x, x, MPFR_RNDN);
  mpfr_mul_2si(x, x, f64.precision(), MPFR_RNDN);
  mpfr_floor(x, x);
  return with(Direction::toward_zero).round(mpfr_get_d(x, MPFR_RNDN), k - skipped - f64.precision());
}

}  // namespace divscale::judge
