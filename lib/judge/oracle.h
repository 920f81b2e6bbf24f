// What each operation must return: docs/semantics.md, computed with MPFR.
#pragma once

#include "judge/format.h"

namespace divscale::judge {

enum class Mode { preserve, flush };
inline constexpr std::array modes{Mode::preserve, Mode::flush};
inline std::string mode_name(Mode mode) { return mode == Mode::flush ? "flush" : "preserve"; }

enum class Rules { hardware, manual };
enum class Direction { down, up, toward_zero, nearest_even, nearest_away };

struct Scaled {
  Bits value;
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
  Bits operand(Bits x);

  // x * 2^k, rounded as the mode says.
  Bits round(double x, int k = 0);

  Scaled div_scale(Bits s, Bits d, Bits n, Rules rules);
  Bits div_fmas(Bits a, Bits b, Bits c, bool vcc);
  Bits div_fixup(Bits q, Bits d, Bits n);

  // The guest's sequence, instruction by instruction, with the steps in the middle in a mode of their own.
  Bits div_unfused(Bits n, Bits d, Rules rules, Mode steps);

  Bits div(Bits n, Bits d);
  Bits rcp(Bits x) const { return Oracle(f_, f_.width == 32 ? Mode::flush : mode_).div(f_.one(), x); }
  Bits fma(Bits a, Bits b, Bits c) { return scaled_fma(operand(a), operand(b), operand(c), 0); }
  Bits mul(Bits a, Bits b) { return fma(a, b, f_.sign_bit()); }  // adding -0 changes nothing, not even a zero
  Bits add(Bits a, Bits b) { return fma(a, f_.one(), b); }
  Bits sqrt(Bits x);
  Bits ldexp(Bits x, int k);
  Bits to_integer(Bits x, Direction direction);
  Bits fract(Bits x);

 private:
  template <class Compute>
  Bits rounded(int k, const Compute& compute);
  Bits scaled_fma(Bits a, Bits b, Bits c, int k);
  Scaled hardware_scale(Bits s, Bits d, Bits n);
  Scaled manual_scale(Bits s, Bits d, Bits n);
  Bits quiet(Bits nan) const { return nan | f_.quiet_bit(); }

  Format f_;
  Mode mode_;
  Direction rounding_;
  bool met_subnormal_ = false;
};

}  // namespace divscale::judge
