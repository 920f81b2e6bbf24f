// What each operation must return: docs/semantics.md, computed with MPFR.
#pragma once

#include "judge/oracle/format.h"

namespace divscale::judge {

enum class Mode { preserve, flush };
inline constexpr std::array modes{Mode::preserve, Mode::flush};
inline std::string mode_name(Mode mode) { return mode == Mode::flush ? "flush" : "preserve"; }

enum class Rules { hardware, manual };
enum class Direction { down, up, toward_zero, nearest_even, nearest_away };

struct Scaled {
  Encoding value;
  bool flag;
};

class Oracle {
 public:
  explicit Oracle(const Format& format, Mode mode = Mode::preserve, Direction rounding = Direction::nearest_even)
      : f_(format), mode_(mode), rounding_(rounding) {}

  const Format& format() const { return f_; }

  // Sticky, like a status flag: an operand was subnormal, or a result was nonzero and below the smallest normal
  // before rounding.
  bool met_subnormal() const { return met_subnormal_; }

  // An operand as the mode reads it.
  Encoding operand(Encoding x);

  // x * 2^k, rounded as the mode says.
  Encoding round(double x, int k = 0);

  Scaled div_scale(Encoding s, Encoding d, Encoding n, Rules rules);
  Encoding div_fmas(Encoding a, Encoding b, Encoding c, bool vcc);
  Encoding div_fixup(Encoding q, Encoding d, Encoding n);

  // The guest's sequence, instruction by instruction, with the steps in the middle in a mode of their own.
  Encoding div_unfused(Encoding n, Encoding d, Rules rules, Mode steps);

  Encoding div(Encoding n, Encoding d);
  Encoding rcp(Encoding x) const { return Oracle(f_, f_.width == 32 ? Mode::flush : mode_).div(f_.one(), x); }
  Encoding fma(Encoding a, Encoding b, Encoding c) { return scaled_fma(operand(a), operand(b), operand(c), 0); }
  Encoding mul(Encoding a, Encoding b) {
    return fma(a, b, f_.sign_bit());
  }  // adding -0 changes nothing, not even a zero
  Encoding add(Encoding a, Encoding b) { return fma(a, f_.one(), b); }
  Encoding sqrt(Encoding x);
  Encoding ldexp(Encoding x, int k);
  Encoding to_integer(Encoding x, Direction direction);
  Encoding fract(Encoding x);

 private:
  template <class Compute>
  Encoding rounded(int k, const Compute& compute);
  Encoding scaled_fma(Encoding a, Encoding b, Encoding c, int k);
  Scaled hardware_scale(Encoding s, Encoding d, Encoding n);
  Scaled manual_scale(Encoding s, Encoding d, Encoding n);
  Encoding quiet(Encoding nan) const { return nan | f_.quiet_bit(); }

  Format f_;
  Mode mode_;
  Direction rounding_;
  bool met_subnormal_ = false;
};

}  // namespace divscale::judge
