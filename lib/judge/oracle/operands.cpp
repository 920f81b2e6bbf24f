#include "judge/oracle/operands.h"

#include <algorithm>
#include <bit>

#include "judge/oracle/oracle.h"

namespace divscale::judge {
namespace {

Encoding low_mask(int bits) { return (Encoding{1} << bits) - 1; }

// Of an odd number, modulo 2^64: each of Newton's steps doubles the bits that are right.
Encoding modular_inverse(Encoding odd) {
  Encoding inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - odd * inverse;
  return inverse;
}

}  // namespace

// Not std::uniform_int_distribution, whose results differ between standard libraries.
int Generator::between(int low, int high) {
  return low + static_cast<int>(random_() % static_cast<uint64_t>(high - low + 1));
}

int Generator::near_one_of(std::initializer_list<int> centres, int reach) {
  const int centre = centres.begin()[random_() % centres.size()];
  return centre + between(-reach, reach);
}

// With any sign. An exponent below 1 shifts the significand into a subnormal.
Encoding Generator::make(int exponent, Encoding fraction) {
  if (exponent >= 1) return sign() | f_.pack(std::min(exponent, f_.max_exponent()), fraction);
  return sign() | (f_.smallest_normal() | fraction) >> std::min(1 - exponent, f_.fraction_bits);
}

Encoding Generator::nudge(Encoding x, int reach) {
  return (x + static_cast<Encoding>(between(-reach, reach))) & f_.all_bits();
}

// The patterns that make carries run and results tie.
Encoding Generator::fraction() {
  const Encoding all = f_.fraction_mask();
  const Encoding run = low_mask(between(0, f_.fraction_bits));
  const auto few = static_cast<Encoding>(between(0, 8));
  switch (between(0, 9)) {
    case 0: return 0;
    case 1: return all;
    case 2: return few;
    case 3: return all - few;
    case 4: return (run + 1 + few / 8) & all;
    case 5: return run ^ low_mask(between(0, f_.fraction_bits));
    case 6: return random_() & all & ~run;
    case 7: return (random_() | ~run) & all;
    default: return random_() & all;
  }
}

int Generator::boundary_exponent() {
  const int top = f_.max_exponent();
  if (one_in(4)) return between(-f_.fraction_bits, top);
  return near_one_of({0, 0, f_.precision(), f_.scale, f_.gap, f_.bias, top - f_.gap, top - f_.scale, top - 1}, 2);
}

// Mostly where fast paths are, and all the way across their edges.
int Generator::some_exponent() {
  const int reach = f_.bias >> between(0, 4);
  return f_.bias + between(-reach, reach);
}

Encoding Generator::everyday() {
  const int reach = std::min(f_.bias / 4, 16);
  const Encoding fraction = f_.fraction(random_());
  return make(f_.bias + between(-reach, reach), fraction);
}

Encoding Generator::draw(Family family) {
  if (family == Family::any) return any();
  if (family == Family::everyday) return everyday();
  if (one_in(8)) return sign() | (one_in(2) ? 0 : f_.infinity());
  const int exponent = family == Family::hard ? some_exponent() : boundary_exponent();
  return make(exponent, fraction());
}

Operands Generator::boundary_division() {
  Operands x{draw(Family::boundary), draw(Family::boundary)};
  if (one_in(3)) return x;
  const int gap = near_one_of({f_.gap, -f_.gap, 0, f_.bias, 1 - f_.bias, -f_.bias - f_.fraction_bits}, 2);
  const size_t moved = random_() % 2;
  const int exponent = moved == 0 ? f_.exponent(x[1]) + gap : f_.exponent(x[0]) - gap;
  x.at(moved) = make(exponent, one_in(3) ? f_.fraction(nudge(x.at(1 - moved), 2)) : fraction());
  return x;
}

// Solves N * 2^t = Q * D + r for a small odd r, so that N / D misses a midpoint by r / D half-ulps.
Encoding Generator::hard_numerator(Encoding d) {
  Encoding divisor = f_.significand(d);
  if (divisor == 0) return any();
  const int short_by = f_.precision() - static_cast<int>(std::bit_width(divisor));
  const int d_exponent = std::max(f_.exponent(d), 1) - short_by;
  const int zeros = std::countr_zero(divisor);
  divisor >>= zeros;

  const int q_exponent = one_in(6) ? between(-f_.fraction_bits, 1) : some_exponent();
  const int t = f_.precision() + between(0, 1) - std::max(1 - q_exponent, 0) - zeros - short_by;
  Encoding n = static_cast<Encoding>(2 * between(0, between(0, 7)) + 1) % divisor;
  if (one_in(2)) n = divisor - n;
  for (int i = 0; i < t; ++i) n = (n % 2 == 0 ? n : n + divisor) / 2;
  n += random_() % ((2 * f_.smallest_normal() - n) / divisor + 1) * divisor;
  return sign() | Oracle(f_).round(static_cast<double>(n), q_exponent + d_exponent - 2 * f_.bias - f_.fraction_bits);
}

// A multiple of d, or next to one: an exact quotient, or a tie between two subnormals.
Encoding Generator::tied_numerator(Encoding d) {
  if (!f_.is_finite(d)) return any();
  const Encoding odd = (random_() & low_mask(between(1, f_.precision()))) | 1;
  const int k = one_in(2) ? -f_.bias - f_.fraction_bits : between(-f_.precision(), 0);
  const int d_scale = f_.is_zero(d) ? 0 : std::ilogb(f_.value(d));
  const Encoding n = Oracle(f_).round(std::ldexp(f_.value(d), -d_scale) * static_cast<double>(odd), k + d_scale);
  return one_in(2) ? n : nudge(n, 1);
}

Operands Generator::division_by(Encoding d) {
  const Family family = next_family();
  if (family != Family::hard) return {draw(family), d};
  if (one_in(12)) return {sign(), d};
  return {one_in(4) ? tied_numerator(d) : hard_numerator(d), d};
}

Operands Generator::division() {
  const Family family = next_family();
  if (family == Family::boundary) return boundary_division();
  if (family != Family::hard) return {draw(family), draw(family)};
  --count_;
  const int exponent = some_exponent();
  return division_by(make(exponent, fraction()));
}

Operands Generator::reciprocal() { return {draw(next_family())}; }

Operands Generator::scale() {
  const Family family = next_family();
  const auto [n, d, unused, also_unused] =
      family >= Family::boundary ? boundary_division() : Operands{draw(family), draw(family)};
  if (one_in(5)) return {one_in(4) ? d ^ f_.sign_bit() : draw(family), d, n};
  return {one_in(2) ? d : n, d, n};
}

Operands Generator::fixup() {
  const Operands x = scale();
  return {draw(one_in(2) ? Family::boundary : Family::any), x[1], x[2]};
}

Operands Generator::hard_product(int result_exponent) {
  const int sum = result_exponent + f_.bias;
  const int a_exponent = one_in(2) ? sum / 2 + between(-8, 8)
                                   : between(std::max(sum - 2 * f_.bias, -4), std::max(std::min(sum, 2 * f_.bias), -4));
  Encoding a = fraction();
  Encoding b = fraction();
  if (one_in(3)) {  // the product's low half is next to a midpoint
    a |= 1;
    const Encoding wanted = (f_.smallest_normal() >> between(0, 1)) + static_cast<Encoding>(between(-2, 2));
    b = f_.fraction(wanted * modular_inverse(a | f_.smallest_normal()));
  } else if (one_in(2)) {  // the product is next to a power of two
    b = f_.fraction(nudge(Oracle(f_).rcp(f_.one() | a), 1));
  }
  return {make(a_exponent, a), make(sum - a_exponent, b)};
}

Operands Generator::product() {
  const Family family = next_family();
  if (family != Family::hard) return {draw(family), draw(family)};
  return hard_product(one_in(2) ? some_exponent() : near_one_of({0, 0, -f_.fraction_bits, 2 * f_.bias, -4}, 2));
}

// For a result that is then scaled by 2^k or 2^-k.
Operands Generator::hard_fma(int k) {
  const int edge = near_one_of({k, k - f_.fraction_bits, k + f_.fraction_bits, k - 5, 2 * f_.bias - k, f_.bias}, 2);
  const int exponent = one_in(2) ? some_exponent() : edge;
  const int p = f_.precision();
  if (one_in(3)) {  // all but the product's low half cancels
    Operands x = hard_product(exponent);
    x[2] = nudge(Oracle(f_).mul(x[0], x[1]) ^ f_.sign_bit(), between(0, 2));
    return x;
  }
  // One term is about half an ulp of the other, or just decides a tie, or overlaps it anyhow.
  const int lead = one_in(2) ? near_one_of({p, p, -p, -2 * p, 2 * p, 0}, 2) : between(-3 * p, 3 * p);
  Operands x = hard_product(exponent - std::max(lead, 0));
  x[2] = make(exponent + std::min(lead, 0), fraction());
  return x;
}

Operands Generator::fma() {
  const Family family = next_family();
  if (family == Family::hard || (family == Family::boundary && one_in(2))) return hard_fma(0);
  return {draw(family), draw(family), draw(family)};
}

Operands Generator::fmas() {
  const bool vcc = one_in(2);
  Operands x = fma();
  if (vcc && one_in(3)) x = hard_fma(f_.scale);
  x[3] = vcc ? Encoding{1} << (one_in(2) ? 0 : between(0, 31)) : 0;
  return x;
}

Operands Generator::sum() {
  const Family family = next_family();
  if (family != Family::hard) return {draw(family), draw(family), draw(family)};
  const int exponent = one_in(4) ? some_exponent() : between(-3, 2 * f_.precision() + 3);
  const Encoding a = make(exponent, fraction());
  const auto close = [&] {
    if (one_in(3)) return nudge(a ^ sign(), 3);
    const int lower = exponent - between(0, between(0, f_.precision() + 2));
    return make(lower, fraction());
  };
  return one_in(2) ? Operands{a, close(), close()} : Operands{close(), a, close()};
}

Operands Generator::rounding() {
  const Family family = next_family();
  if (family != Family::hard) return {draw(family)};
  const int exponent =
      f_.bias + (one_in(8) ? near_one_of({31, 63, -f_.precision()}, 1) : between(-3, f_.precision() + 1));
  if (one_in(2)) return {make(exponent, fraction())};
  const int below_half = std::clamp(f_.bias + f_.fraction_bits - 1 - exponent, 0, f_.fraction_bits);
  return {nudge(make(exponent, f_.fraction(random_() << below_half)), 1)};
}

Operands Generator::ldexp() {
  const Family family = next_family();
  const Encoding x = draw(family);
  int k = between(-2 * f_.bias - f_.precision(), f_.bias);
  if (family == Family::everyday) k = between(-8, 8);
  if (family >= Family::boundary && !one_in(4)) k = between(-f_.precision() - 1, 2) - f_.exponent(x);
  if (family == Family::any && one_in(16)) k = std::numeric_limits<int>::min() + between(0, 2 * f_.bias);
  return {x, static_cast<uint32_t>(k)};
}

Operands Generator::conversion(const Format& to) {
  const Family family = next_family();
  if (family != Family::hard) return {draw(family)};
  const int lowest = std::max(f_.bias - to.bias, 0);
  const int exponent = lowest + (one_in(3) ? 0 : between(-std::min(to.precision(), f_.precision()) - 1, 2));
  return {nudge(make(exponent, fraction()), 1)};
}

Encoding Generator::special() {
  const std::array<Encoding, 11> magnitudes{0,
                                            0,
                                            1,
                                            f_.fraction_mask(),
                                            f_.smallest_normal(),
                                            f_.one(),
                                            f_.infinity() - 1,
                                            f_.infinity(),
                                            f_.infinity(),
                                            f_.infinity() + 1 + random_() % (f_.quiet_bit() - 1),
                                            f_.infinity() | f_.quiet_bit() | f_.fraction(random_())};
  const Encoding magnitude = magnitudes.at(random_() % magnitudes.size());
  return sign() | magnitude;
}

// Also ties at any exponent, and sums that overflow.
Operands Generator::addition() {
  if (one_in(2)) return sum();
  const int exponent = one_in(2) ? some_exponent() : boundary_exponent();
  const int lower = exponent - (one_in(2) ? near_one_of({f_.precision(), 0}, 2) : between(0, 2 * f_.precision()));
  const Operands x{make(exponent, fraction()), make(lower, fraction())};
  return one_in(2) ? x : Operands{x[1], x[0]};
}

Operands Generator::any_ldexp() {
  Operands x = ldexp();
  if (one_in(8)) x[1] = static_cast<uint32_t>(near_one_of({f_.max_exponent() - f_.exponent(x[0]), 2 * f_.bias}, 2));
  if (one_in(16)) x[1] = one_in(2) ? word() : 0x7fffffff;
  return x;
}

Operands Generator::comparison() {
  const Operands x = sum();
  return {x[0], x[1], word()};
}

Operands Generator::selection() {
  const Encoding x = one_in(2) ? rounding()[0] : draw(Family::boundary);
  return {x, word(), word()};
}

// A float's significand and half a last place, anywhere in a word.
Operands Generator::integer() {
  if (next_family() == Family::any) return {word()};
  const Encoding tie = (f_.smallest_normal() | fraction()) << 8 | (one_in(2) ? 0x80 : 0);
  const Encoding magnitude = nudge(tie >> between(0, one_in(2) ? 8 : 32), 1);
  return {(one_in(2) ? magnitude : 0 - magnitude) & 0xffffffff};
}

// Numbers of the narrower format and the ties between them, out to both ends of its range.
Operands Generator::narrowing() {
  if (f_.width == 16) return reciprocal();
  const Format& to = f_.width == 32 ? f16 : f32;
  const auto one = [&] {
    const Family family = next_family();
    if (family == Family::any || family == Family::boundary) return draw(family);
    const int exponent = one_in(2) ? between(-to.bias - to.precision(), to.bias) : near_one_of({-to.bias, to.bias}, 1);
    return nudge(make(f_.bias + exponent, fraction() & ~low_mask(f_.fraction_bits - to.precision())), 1);
  };
  const Encoding first = one();
  --count_;
  return {first, one()};
}

Operands Generator::norms() {
  const Family family = next_family();
  const auto one = [&] {
    if (family != Family::hard) return draw(family);
    const int scale = one_in(2) ? 32767 : 65535;
    const Encoding tie = Oracle(f_).round((between(0, scale >> between(0, 15)) + 0.5) / scale);
    return nudge(tie | sign(), 1);
  };
  return {one(), one()};
}

// Solves z^2 = k modulo 2^(p + 2), for p bits of precision and a small k, a bit at a time. The midpoint z / 2 is then
// as near to a number's root as one can be. Or takes a short number's square.
Operands Generator::root() {
  const Family family = next_family();
  if (family != Family::hard) return {one_in(8) ? draw(family) : f_.magnitude(draw(family))};
  const auto k = 8 * static_cast<Encoding>(between(-32, 32)) + 1;
  Encoding z = 1;
  for (int bit = 3; bit < f_.precision() + 2; ++bit) z += ((z * z - k) >> bit & 1) << (bit - 1);
  z = std::max(z, 4 * f_.smallest_normal() - z) / 2;
  const bool is_exact = one_in(4);
  if (is_exact) z &= ~low_mask(f_.precision() / 2 + 1);
  const int half_exponent = between(-f_.bias / 2 - 2, f_.bias / 2) - f_.fraction_bits;
  Oracle oracle(f_);
  return {oracle.mul(oracle.round(static_cast<double>(z), half_exponent),
                     oracle.round(static_cast<double>(z + (is_exact ? 0 : 1)), half_exponent))};
}

// The addend is a half or a tie between two, and the product decides the rounding, or cancels most of it.
Operands Generator::mixed_fma() {
  if (one_in(3)) return fma();
  const Encoding addend = narrowing()[0];
  const int exponent = std::clamp(f_.exponent(addend), 1, 2 * f_.bias);
  Operands x = hard_product(exponent - (one_in(2) ? between(-2, 2) : between(0, 3 * f_.precision())));
  x[2] = one_in(4) ? nudge(Oracle(f_).mul(x[0], x[1]) ^ f_.sign_bit(), 4096) : addend;
  return x;
}

// The products may cancel each other, and the addend either of them, or lie anywhere near their last places.
Operands Generator::dot_product() {
  Generator halves(f16, random_());
  const auto half = [&] { return one_in(6) ? halves.special() : halves.draw(static_cast<Family>(between(0, 3))); };
  const std::array low{half(), half()};
  std::array high{half(), half()};
  if (one_in(4)) high = {low[0] ^ f16.sign_bit(), halves.nudge(low[1], 1)};
  const Encoding product = Oracle(f_).round(-f16.value(low[0]) * f16.value(low[1]));
  Encoding addend = draw(next_family());
  if (one_in(2))
    addend = one_in(2) ? nudge(product, 1) : make(f_.exponent(product) + near_one_of({-24, 24, -48, 0}, 3), fraction());
  return {low[0] | high[0] << 16, low[1] | high[1] << 16, addend};
}

// Also around the whole numbers and halves, out to both ends of the range.
Operands Generator::power() {
  const Family family = next_family();
  if (family != Family::hard) return {draw(family)};
  const int halves = one_in(4) ? 2 * near_one_of({f_.bias, -f_.bias, -f_.bias - f_.fraction_bits}, 2)
                               : between(-2 * f_.bias, 2 * f_.bias);
  return {nudge(Oracle(f_).round(halves, -1), one_in(2) ? 1 : 1 << (f_.fraction_bits - 6))};
}

// Also near 1, where the result is small, and near the root of 2, where the kernel's interval ends.
Operands Generator::logarithm() {
  const Family family = next_family();
  if (family != Family::hard) return {one_in(8) ? draw(family) : f_.magnitude(draw(family))};
  const Encoding centre =
      Oracle(f_).round(one_in(2) ? 1 : std::sqrt(2.0), one_in(2) ? between(-1, 0) : between(-f_.bias, f_.bias));
  return {nudge(centre, 1 << between(0, f_.fraction_bits))};
}

// Also around the eighths of a turn, at any number of turns.
Operands Generator::turns() {
  const Family family = next_family();
  if (family != Family::hard) return {draw(family)};
  const int eighths = one_in(8) ? near_one_of({2048}, 2) : between(0, 1 << between(0, f_.precision() + 3));
  return {nudge(Oracle(f_).round(eighths, -3) | sign(), one_in(2) ? 1 : 1 << between(0, f_.fraction_bits))};
}

}  // namespace divscale::judge
