#include "probe/cases.h"

#include <random>

#include "ops/evaluator.h"
#include "probe/hard_roots.h"

namespace divscale::probe {
namespace {

// Each draw is a statement of its own or in braces, since compilers evaluate arguments in different orders.
class CaseMaker {
 public:
  explicit CaseMaker(unsigned width) : f_(width), width_(width), least_(1 - f_.bias()) {
    const uint64_t nan = f_.infinity() | f_.quiet_bit();
    const uint64_t half = f_.power_of_two(-1);
    // The commonest come first.
    for (const uint64_t magnitude : {uint64_t{0}, f_.one(), f_.infinity(), nan | 5, f_.fraction_mask(),
                                     f_.smallest_normal(), uint64_t{1}, f_.infinity() | 3, f_.largest(), half,
                                     f_.one() - 1, f_.one() + 1, f_.number(5, -1), f_.smallest_normal() + 1})
      specials_.insert(specials_.end(), {magnitude, magnitude | f_.sign_bit()});
  }

  Case make(size_t index) {
    Case x = of_family(index % 8, index / 8);
    x[3] = integer_for(x[0]) & 0xffffffff;
    return x;
  }

  // A significand at any exponent of the same parity.
  Case moved_by_powers_of_four(uint64_t x) {
    const int exponent = 2 * between(least_ / 2, f_.bias() / 2 - 1);
    return {x + f_.power_of_two(exponent) - f_.one(), any(), any(), any()};
  }

  // Around the ties between two halves, and both ends of their range; or where a reciprocal leaves the normals.
  Case near_narrower_ends() {
    const softfloat::Format half(16);
    const auto near_tie = [&] {
      const int exponent =
          std::array{half.bias(), -half.bias(), between(-half.bias() - half.precision(), half.bias())}[random_() % 3];
      return nudged(
          number(exponent) >> (f_.fraction_bits() - half.precision()) << (f_.fraction_bits() - half.precision()), 1);
    };
    return {between(0, 7) == 0 ? nudged(f_.power_of_two(f_.bias() - 1), 2) : near_tie(), near_tie(), any(), any()};
  }

 private:
  static constexpr int common_specials = 12;

  Case of_family(size_t family, size_t turn) {
    switch (family) {
      case 0:
      case 1: return pair_of_specials(2 * turn + family);
      case 2: return three_specials(turn);
      case 3: return product_at_smallest_normal();
      case 4: return turn % 2 == 0 ? tiny_product_beside_smallest_normal() : near_subnormals();
      case 5: return close_values();
      case 6: return near_integers();
      default: return {any(), any(), any()};
    }
  }

  Case pair_of_specials(size_t turn) {
    const size_t count = specials_.size();
    return {specials_[turn % count], specials_[(turn / count + 3 * turn) % count], special(static_cast<int>(count))};
  }

  // The first turns cover every combination of NaN operands, since random draws seldom give three NaNs.
  Case three_specials(size_t turn) {
    Case x = {special(common_specials), special(common_specials), special(common_specials)};
    for (size_t i = 0; i < 3 && turn < 16; ++i) {
      if ((turn >> i & 1) != 0) x[i] = f_.infinity() | (turn < 8 ? f_.quiet_bit() : f_.sign_bit()) | (i + 1);
    }
    return x;
  }

  // Devices flush before rounding, after it, or after rounding as if the exponent had no bound, as AMD's do.
  Case product_at_smallest_normal() {
    const int exponent = between(-6, -2);
    const uint64_t a = with_exponent(exponent, any());
    const uint64_t b = nudged(apply(ops::div, {f_.smallest_normal(), a}), 1);
    return {a, b ^ sign(), sign()};
  }

  Case tiny_product_beside_smallest_normal() {
    const int exponent = least_ - f_.precision() + between(-3, 1);
    const uint64_t addend = nudged(f_.smallest_normal() + 1, 1);
    return {number(exponent / 2), number(exponent - exponent / 2), addend | sign()};
  }

  Case near_subnormals() {
    const int reach = f_.precision() + 2;
    const uint64_t a = number(least_ + between(-1, 2));
    return {a, number(between(0, 1) == 0 ? between(-reach, reach) : least_ + between(-1, 2)), number(least_)};
  }

  // Sums that cancel or tie, and an addend that leaves only what rounding a product would lose.
  Case close_values() {
    const int exponent = between(0, 3) == 0 ? between(least_, f_.bias()) : between(-4, 4);
    const uint64_t a = number(exponent);
    const uint64_t b = between(0, 2) == 0 ? nudged(a, 2) : number(exponent - between(0, f_.precision() + 1));
    return {a, b ^ sign(), apply(ops::mul, {a, b})};
  }

  Case near_integers() {
    const int exponent = between(0, 3) == 0 ? between(29, 33) : between(-3, f_.precision() + 1);
    return {number(exponent), number(between(-2, 2)), number(exponent + between(-2, 2))};
  }

  uint64_t integer_for(uint64_t x) {
    const int exponent = static_cast<int>((x & f_.infinity()) >> f_.fraction_bits()) - f_.bias();
    switch (between(0, 4)) {
      case 0: return random_();
      case 1: return runs_of_bits(32);
      case 2: return static_cast<uint64_t>(between(-3 * f_.bias(), 3 * f_.bias()));
      case 3: return static_cast<uint32_t>(least_ - exponent + between(-2, 1));
      default: return static_cast<uint64_t>(between(-8, 8));
    }
  }

  uint64_t apply(ops::Operation operation, const Case& x) const {
    return (*ops::Evaluator::of({operation, width_}))(x.data());
  }

  int between(int low, int high) { return low + static_cast<int>(random_() % static_cast<uint64_t>(high - low + 1)); }
  uint64_t any() { return random_() & f_.all_bits(); }
  uint64_t sign() { return random_() & f_.sign_bit(); }
  uint64_t special(int among) { return specials_[static_cast<size_t>(between(0, among - 1))]; }
  uint64_t nudged(uint64_t x, int reach) { return (x + static_cast<uint64_t>(between(-reach, reach))) & f_.all_bits(); }

  // These make ties, and carries that run far.
  uint64_t runs_of_bits(int count) {
    uint64_t bits = 0;
    for (int edges = between(1, 3); edges != 0; --edges) bits ^= (uint64_t{1} << between(0, count)) - 1;
    return bits;
  }

  uint64_t with_exponent(int exponent, uint64_t rest) const {
    return f_.power_of_two(std::clamp(exponent, least_ - 1, f_.bias())) | (rest & ~f_.infinity());
  }

  uint64_t number(int exponent) {
    const uint64_t fraction = between(0, 1) == 0 ? any() : runs_of_bits(f_.fraction_bits());
    return with_exponent(exponent, fraction) ^ sign();
  }

  softfloat::Format f_;
  unsigned width_;
  int least_;  // the exponent of the smallest normal
  std::vector<uint64_t> specials_;
  std::mt19937_64 random_;
};

}  // namespace

std::vector<Case> boundary_cases(unsigned width) {
  CaseMaker maker(width);
  std::vector<Case> cases;
  while (cases.size() < boundary_case_count) cases.push_back(maker.make(cases.size()));
  if (width != 32) return cases;
  for (const uint32_t x : hard_roots()) cases.push_back(maker.moved_by_powers_of_four(x));
  const size_t least_count = cases.size() + case_multiple;
  while (cases.size() < least_count || cases.size() % case_multiple != 0) cases.push_back(maker.near_narrower_ends());
  return cases;
}

}  // namespace divscale::probe
