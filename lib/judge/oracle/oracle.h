// What each operation must return: docs/division.md, computed with MPFR.
#pragma once

#include <optional>
#include <span>

#include "judge/oracle/mode.h"

namespace divscale::judge {

enum class Rules { hardware, manual };

struct Scaled {
  Encoding value;
  bool flag;
};

class Oracle {
 public:
  explicit Oracle(const Format& format, Mode mode = Mode::preserve, Direction rounding = Direction::nearest_even)
      : Oracle(format, Register().with(format, mode).with(format, rounding)) {}
  Oracle(const Format& format, Register mode) : f_(format), mode_(mode) {}

  const Format& format() const { return f_; }
  Register mode() const { return mode_; }

  // For an instruction that overrides a field, or has a second width.
  template <class Field>
  Oracle with(Field field) const {
    return {f_, mode_.with(f_, field)};
  }
  Oracle at(const Format& other) const { return {other, mode_}; }

  // Sticky, like a status flag: an operand was subnormal, or a result was nonzero and below the smallest normal
  // before rounding.
  bool met_subnormal() const { return met_subnormal_; }

  // An operand as the mode reads it.
  Encoding operand(Encoding x);

  // A NaN operand as a result.
  Encoding passed(Encoding nan) const { return mode_.ieee() ? nan | f_.quiet_bit() : nan; }
  Encoding overflow(Encoding sign) { return round(sign != 0 ? -1 : 1, 2 * f_.bias); }

  // x * 2^k, rounded as the mode says.
  Encoding round(double x, int k = 0);

  Scaled div_scale(Encoding s, Encoding d, Encoding n, Rules rules);
  Encoding div_fmas(Encoding a, Encoding b, Encoding c, bool vcc);
  Encoding div_fixup(Encoding q, Encoding d, Encoding n);

  // The guest's sequence, instruction by instruction, with the steps in the middle in a mode of their own.
  Encoding div_unfused(Encoding n, Encoding d, Rules rules, Mode steps);

  Encoding div(Encoding n, Encoding d);
  Encoding rcp(Encoding x) const;
  Encoding rsq(Encoding x) const;
  Encoding fma(Encoding a, Encoding b, Encoding c) { return scaled_fma(operand(a), operand(b), operand(c), 0); }
  // Adding a zero of the product's sign changes nothing.
  Encoding mul(Encoding a, Encoding b) { return fma(a, b, f_.sign(a ^ b)); }
  Encoding add(Encoding a, Encoding b) { return fma(a, f_.one(), b); }
  Encoding sqrt(Encoding x);
  Encoding ldexp(Encoding x, int k);
  Encoding to_integer(Encoding x, Direction direction);
  Encoding fract(Encoding x);

  // Correctly rounded to nearest. The waves take turns.
  Encoding exp(Encoding x) const;
  Encoding log(Encoding x) const;
  Encoding sin(Encoding x) const;
  Encoding cos(Encoding x) const;

  // The exact sum, rounded once. No term is a NaN.
  Encoding sum(std::span<const double> terms);

  // The 53 bits of 2 / pi after the first `skipped`, times 2^k, toward zero.
  Encoding two_over_pi(int skipped, int k) const;

  // The mode of the reciprocals and roots.
  Oracle estimating() const;

 private:
  template <class Compute>
  Encoding rounded(int k, const Compute& compute);
  template <class Function>
  Encoding of_number(Encoding x, const Function& function);
  Encoding scaled_fma(Encoding a, Encoding b, Encoding c, int k);
  Scaled hardware_scale(Encoding s, Encoding d, Encoding n);
  Scaled manual_scale(Encoding s, Encoding d, Encoding n);
  std::optional<Encoding> special_quotient(Encoding n, Encoding d);
  Encoding without_half_infinity(Encoding x) const;

  Format f_;
  Register mode_;
  bool met_subnormal_ = false;
};

}  // namespace divscale::judge
