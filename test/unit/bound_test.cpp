// The bounds that let --lower-float-controls skip a test, held against the host's arithmetic.
#include "recipes/bound.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

namespace divscale::recipes::bound_test {
namespace {

struct Bounded {
  double unrounded;  // what a driver may add, if the bound says that it is a product
  Bound bound;

  float value() const { return static_cast<float>(unrounded); }
};

Bounded bounded_constant(float x) { return {x, bound_of_constant(single, std::bit_cast<uint32_t>(x))}; }

Bounded guarded_input(float x) {
  return {x, *bound_behind(Guard::Huge, single, *bound_behind(Guard::Tiny, single, {}))};
}

// Where a sum is too long for a double, it is far from any bound.
double on_the_host(Operation operation, const Bounded& a, const Bounded& b, const Bounded& c) {
  switch (operation) {
    case Operation::Add: return static_cast<float>(a.unrounded + b.value());
    case Operation::Subtract: return static_cast<float>(a.value() - b.unrounded);
    case Operation::Mul: return double{a.value()} * b.value();
    case Operation::Fma: return std::fma(a.value(), b.value(), c.value());
    case Operation::Div: return double{a.value()} * (1 / b.value());
    case Operation::Sqrt: return std::sqrt(a.value());
    case Operation::Fract: return a.value() - std::floor(a.value());
    case Operation::Floor: return std::floor(a.value());
    case Operation::Negate: return -a.unrounded;
    default: return std::max(a.value(), b.value());
  }
}

testing::AssertionResult keeps_its_bound(const Bounded& x) {
  const double magnitude = std::abs(x.unrounded);
  const bool holds = (magnitude == 0 ? !x.bound.is_nonzero : magnitude >= std::ldexp(1.0, x.bound.least)) &&
                     std::fmod(magnitude, std::ldexp(1.0, x.bound.quantum)) == 0 &&
                     magnitude < std::ldexp(1.0, x.bound.ceiling) && std::fpclassify(x.value()) != FP_SUBNORMAL;
  if (holds) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(x.unrounded) << " against least " << x.bound.least
                                     << ", quantum " << x.bound.quantum << ", ceiling " << x.bound.ceiling;
}

TEST(Bounds, HoldAlongChainsThatCancelAndContract) {
  constexpr std::array operations = {Operation::Add,   Operation::Subtract, Operation::Subtract, Operation::Mul,
                                     Operation::Mul,   Operation::Fma,      Operation::Div,      Operation::Sqrt,
                                     Operation::Fract, Operation::Floor,    Operation::Negate,   Operation::Max};
  constexpr float least = 0x1p-31F;
  constexpr float next = 0x1.000002p-31F;
  std::mt19937 random(1);
  size_t checked = 0;
  for (int chain = 0; chain < 20000; ++chain) {
    std::vector<Bounded> pool = {guarded_input(least), guarded_input(next),          guarded_input(-next),
                                 guarded_input(0),     guarded_input(0x1.fffffep32), bounded_constant(0x1.000004p-62F),
                                 bounded_constant(0),  bounded_constant(least),      bounded_constant(1e20F)};
    for (int step = 0; step < 16; ++step) {
      const auto pick = [&] { return pool[random() % pool.size()]; };
      const std::array x = {pick(), pick(), pick()};
      const Operation operation = operations[random() % operations.size()];
      const std::array bounds = {x[0].bound, x[1].bound, x[2].bound};
      const auto bound = bound_of_native(operation, single, std::span(bounds).first(operand_count(operation)));
      const Bounded result{on_the_host(operation, x[0], x[1], x[2]), bound.value_or(Bound())};
      if (!bound || !std::isfinite(result.value())) continue;
      ASSERT_TRUE(keeps_its_bound(result)) << name_of(operation) << " in chain " << chain;
      pool.push_back(result);
      ++checked;
    }
  }
  EXPECT_GT(checked, 200000U);
}

TEST(Bounds, AComparisonNeedsOneNormalOperandOrTwoSafeOnes) {
  const auto is_safe = [](const Bound& a, const Bound& b) {
    return bound_of_native(Operation::Compare, single, std::array{a, b}).has_value();
  };
  EXPECT_TRUE(is_safe({}, bounded_constant(0x1p-126F).bound));
  EXPECT_TRUE(is_safe(guarded_input(1).bound, bounded_constant(0).bound));
  EXPECT_FALSE(is_safe({}, bounded_constant(0).bound));
  EXPECT_FALSE(is_safe({}, bounded_constant(0x1p-127F).bound));
  EXPECT_FALSE(is_safe({}, guarded_input(1).bound));
}

}  // namespace
}  // namespace divscale::recipes::bound_test
