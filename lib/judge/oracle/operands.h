// Seeded operands. Each shape of operation draws, in turn, from four families: any bits, everyday magnitudes, the
// boundaries of its rules, and cases that are built to be hard to round.
#pragma once

#include <initializer_list>
#include <random>

#include "judge/oracle/format.h"

namespace divscale::judge {

class Generator {
 public:
  Generator(const Format& format, uint64_t seed) : f_(format), random_(seed) {}

  Operands division();                    // n, d
  Operands division_by(Encoding d);       // n, d
  Operands reciprocal();                  // x
  Operands scale();                       // s, d, n
  Operands fixup();                       // q, d, n
  Operands product();                     // a, b
  Operands fma();                         // a, b, c
  Operands fmas();                        // a, b, c, vcc
  Operands sum();                         // a, b, and a third value near them
  Operands rounding();                    // x
  Operands ldexp();                       // x, k
  Operands conversion(const Format& to);  // x
  Operands addition();                    // a, b
  Operands any_ldexp();                   // x, k, which may overflow
  Operands comparison();                  // a, b, predicate
  Operands selection();                   // x, and two integers
  Operands integer();                     // x, for an f32
  Operands narrowing();                   // a, b, for half the width
  Operands norms();                       // a, b
  Operands root();                        // x
  Operands mixed_fma();                   // a, b, c, for a result of half the width
  Operands dot_product();                 // two pairs of halves, and c
  Operands power();                       // x
  Operands logarithm();                   // x
  Operands turns();                       // x

  // A zero, an infinity, either kind of NaN, or the first or last of a kind of number.
  Encoding special();
  Encoding any() { return random_() & f_.all_bits(); }
  Encoding everyday();
  int between(int low, int high);

 private:
  enum class Family { any, everyday, boundary, hard };

  Family next_family() { return static_cast<Family>(count_++ % 4); }
  Encoding draw(Family family);
  bool one_in(int n) { return between(1, n) == 1; }
  int near_one_of(std::initializer_list<int> centres, int reach);
  Encoding word() { return random_() & 0xffffffff; }
  Encoding sign() { return f_.sign(random_()); }
  Encoding make(int exponent, Encoding fraction);
  Encoding nudge(Encoding x, int reach);
  Encoding fraction();
  int boundary_exponent();
  int some_exponent();

  Operands boundary_division();
  Encoding hard_numerator(Encoding d);
  Encoding tied_numerator(Encoding d);
  Operands hard_product(int result_exponent);
  Operands hard_fma(int k);

  Format f_;
  std::mt19937_64 random_;
  uint64_t count_ = 0;
};

}  // namespace divscale::judge
