#include "recipes/amd_division.h"

#include "recipes/divide.h"
#include "recipes/multiply_add.h"
#include "recipes/scale_by.h"

namespace divscale::recipes {
namespace {

struct Thresholds {
  int gap;
  int k;
  int tiny;
  int tiny_in_manual;
};

Thresholds thresholds_of(const Format& f) {
  return f.width() == 64 ? Thresholds{768, 128, 53, 53} : Thresholds{96, 64, 24, 23};
}

// One row of a pre-scale's table.
struct Scaling {
  Bool flag;
  Int k;
};

Scaling select(const Bool& condition, const Scaling& a, const Scaling& b) {
  return {emit::select(condition, a.flag, b.flag), emit::select(condition, a.k, b.k)};
}

Int either(const Bool& condition, int if_true, int if_false) {
  return emit::select(condition, Int(if_true), Int(if_false));
}

Scaling hardware_scaling(const Format& f, const Bits& s, const Bits& d, const Bits& n) {
  const Thresholds t = thresholds_of(f);
  const Int gap = f.exponent(n) - f.exponent(d);
  const Bool s_is_d = s == d;
  const Bool d_is_huge = f.exponent(d) >= 2 * f.bias() - 1;
  const Int k = emit::first_match<Int>(
      {
          {gap >= t.gap, either(s_is_d, t.k, 0)},
          {f.exponent(d) == 0, t.k},
          {d_is_huge && gap <= -t.gap, either(s_is_d, -t.k, 0)},
          {d_is_huge, -t.k},
          {gap <= -t.gap, either(s_is_d, 0, t.k)},
          {f.exponent(n) <= t.tiny, t.k},
      },
      0);
  return {gap >= t.gap || gap <= -t.gap, k};
}

Scaling manual_scaling(const Format& f, const Bits& s, const Bits& d, const Bits& n) {
  const Thresholds t = thresholds_of(f);
  const auto tiny = [&](const Bits& x) { return f.is_finite(d) && f.is_zero_or_subnormal(divide_general({f}, x, d)); };
  const Bool tiny_reciprocal = tiny(f.one());
  const Bool tiny_quotient = tiny(n);
  return emit::first_match<Scaling>(
      {
          {f.is_zero(d) || f.is_zero(n), {false, 0}},
          {f.exponent(n) - f.exponent(d) >= t.gap, {true, either(s == d, t.k, 0)}},
          {f.exponent(d) == 0, {false, t.k}},
          {tiny_reciprocal && tiny_quotient, {true, either(s == d, t.k, 0)}},
          {tiny_reciprocal, {false, -t.k}},
          {tiny_quotient, {true, either(s == n, t.k, 0)}},
          {f.exponent(n) <= t.tiny_in_manual, {false, t.k}},
      },
      {false, 0});
}

}  // namespace

// For everyday operands both tables end in their last row, which leaves s as it is.
Bits div_scale(const Setting& setting, const Bits& s, const Bits& d, const Bits& n) {
  const Format& f = setting.format;
  const Bits source = setting.read(s);
  const Bits divisor = setting.read(d);
  const Bits numerator = setting.read(n);
  const bool manual = setting.scale_rules == ScaleRules::Manual;
  const Scaling scaling = (manual ? manual_scaling : hardware_scaling)(f, source, divisor, numerator);
  const Bits nan = manual ? f.magnitude(f.default_nan()) : f.default_nan();
  const Bits general =
      select(setting.reads_zero(d) || setting.reads_zero(n), nan, call_scale_by(setting, s, scaling.k));
  return branch(f.any_unusual({d, n, s}), general, s);
}

Bool div_scale_flag(const Setting& setting, const Bits& /*s*/, const Bits& d, const Bits& n) {
  const Format& f = setting.format;
  if (setting.scale_rules == ScaleRules::Hardware) return hardware_scaling(f, d, d, n).flag;
  return branch(f.any_unusual({d, n}), manual_scaling(f, d, setting.read(d), setting.read(n)).flag, Bool(false));
}

Bits div_fmas(const Setting& setting, const Bits& a, const Bits& b, const Bits& c, const Bool& flag) {
  const Format& f = setting.format;
  const int k = thresholds_of(f).k;
  const Setting on_raw_operands = setting.with(denorm_that_flushes(false, setting.mode.flushes_results()));
  return multiply_add_scaled(on_raw_operands, a, b, c, flag, either(f.exponent(c) > f.bias(), k, -k));
}

Bits div_fixup(const Setting& setting, const Bits& q, const Bits& d, const Bits& n) {
  const Format& f = setting.format;
  const Bool underflows = Bool(f.width() != 16) && f.exponent(n) - f.exponent(d) < -(f.bias() + f.fraction_bits());
  const Bits sign = f.sign(n ^ d);
  const Bits tiny(one_if(Bool(!setting.mode.flushes_results()) && rounds_away(f, setting.mode, sign)));
  const Bits magnitude = emit::first_match<Bits>(
      {{underflows, tiny}, {!f.is_finite(q), overflowed(f, setting.mode, sign)}}, f.magnitude(q));
  const Bits general = select(is_special_division(setting, n, d), special_quotient(setting, n, d), sign | magnitude);
  return branch(f.any_unusual({d, n}) || !f.is_finite(q), general, sign | f.magnitude(q));
}

}  // namespace divscale::recipes
