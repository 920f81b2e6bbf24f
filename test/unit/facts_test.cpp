// The bounds that let --lower-float-controls skip a test, held against the oracle's arithmetic at every width.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "facts/transfer.h"
#include "judge/oracle/oracle.h"

namespace divscale::facts::facts_test {
namespace {

using ops::Operation;

constexpr Operation named(std::string_view name) { return ops::operation_named(name).value(); }

using Number = judge::Encoding;

// A value is a product, which a driver may add unrounded if the bound says so. Otherwise its second factor is 1.
struct Bounded {
  Number first;
  Number second;
  Facts bound;
};

class Bounds : public testing::TestWithParam<judge::Format> {
 protected:
  const judge::Format f = GetParam();
  const Format format{f.width};
  const int least_everyday = 1 - (f.bias + 1) / 4;
  judge::Oracle oracle{f};

  Number power_of_two(int exponent) const { return f.pack(f.bias + exponent); }
  Number value(const Bounded& x) { return oracle.mul(x.first, x.second); }
  Bounded constant(Number x) const { return {x, f.one(), facts_of_constant(format, x)}; }
  Bounded everyday(Number x) const {
    return {
        x,
        f.one(),
        {.least = least_everyday, .quantum = least_everyday - format.fraction_bits(), .ceiling = 2 - least_everyday}};
  }

  std::pair<Number, Number> compute(Operation operation, const Bounded& a, const Bounded& b, const Bounded& c) {
    const auto rounded = [&](Number x) { return std::pair(x, f.one()); };
    const std::string_view name = operation->name;
    if (name == "add") return rounded(oracle.fma(a.first, a.second, value(b)));
    if (name == "subtract") return rounded(oracle.fma(b.first ^ f.sign_bit(), b.second, value(a)));
    if (name == "mul") return {value(a), value(b)};
    if (name == "fma") return rounded(oracle.fma(value(a), value(b), value(c)));
    if (name == "div") return {value(a), oracle.div(f.one(), value(b))};
    if (name == "sqrt") return rounded(oracle.sqrt(value(a)));
    if (name == "fract") return rounded(oracle.fract(value(a)));
    if (name == "floor") return rounded(oracle.to_integer(value(a), judge::Direction::down));
    if (name == "negate") return {a.first ^ f.sign_bit(), a.second};
    return rounded(f.value(value(a)) < f.value(value(b)) ? value(b) : value(a));
  }

  int last_place(Number x) const {
    return std::max(f.exponent(x), 1) - f.bias - f.fraction_bits + std::countr_zero(f.significand(x));
  }

  testing::AssertionResult keeps_its_bound(const Bounded& x) const {
    const Number truncated =
        judge::Oracle(f, judge::Mode::preserve, judge::Direction::toward_zero).mul(x.first, x.second);
    const bool is_zero = f.is_zero(x.first) || f.is_zero(x.second);
    const int exponent = f.exponent(truncated) - f.bias;
    const bool holds = is_zero
                           ? !x.bound.is_nonzero
                           : f.exponent(truncated) != 0 && exponent >= x.bound.least && exponent < x.bound.ceiling &&
                                 last_place(x.first) + last_place(x.second) >= x.bound.quantum;
    if (holds) return testing::AssertionSuccess();
    return testing::AssertionFailure() << f.hex(x.first) << " * " << f.hex(x.second) << " against least "
                                       << x.bound.least << ", quantum " << x.bound.quantum << ", ceiling "
                                       << x.bound.ceiling;
  }
};

TEST_P(Bounds, HoldAlongChainsThatCancelAndContract) {
  constexpr std::array operations = {named("add"),   named("subtract"), named("subtract"), named("mul"),
                                     named("mul"),   named("fma"),      named("div"),      named("sqrt"),
                                     named("fract"), named("floor"),    named("negate"),   named("max")};
  const Number least = power_of_two(least_everyday);
  std::mt19937 random(1);
  size_t checked = 0;
  for (int chain = 0; chain < 12000; ++chain) {
    std::vector<Bounded> pool = {everyday(least),
                                 everyday(least + 1),
                                 everyday((least + 1) | f.sign_bit()),
                                 everyday(0),
                                 everyday(power_of_two(2 - least_everyday) - 1),
                                 constant(power_of_two(2 * least_everyday) + 2),
                                 constant(0),
                                 constant(least),
                                 constant(power_of_two(f.bias / 2 + 3) + 12345 % f.quiet_bit())};
    for (int step = 0; step < 24; ++step) {
      const auto pick = [&] { return pool[random() % pool.size()]; };
      const std::array x = {pick(), pick(), pick()};
      const Operation operation = operations[random() % operations.size()];
      const auto bound = result_clear_of_subnormals(operation, format, {x[0].bound, x[1].bound, x[2].bound});
      if (!bound) continue;
      const auto [first, second] = compute(operation, x[0], x[1], x[2]);
      const Bounded result{first, second, *bound};
      if (!f.is_finite(value(result))) continue;
      ASSERT_TRUE(keeps_its_bound(result)) << operation->name << " in chain " << chain;
      pool.push_back(result);
      ++checked;
    }
  }
  EXPECT_GT(checked, f.width == 16 ? 150000U : 200000U);
}

TEST_P(Bounds, AComparisonNeedsOneNormalOperandOrTwoSafeOnes) {
  const auto is_safe = [&](const Facts& a, const Facts& b) {
    return result_clear_of_subnormals(named("compare"), format, {a, b}).has_value();
  };
  EXPECT_TRUE(is_safe({}, constant(f.smallest_normal()).bound));
  EXPECT_TRUE(is_safe(everyday(f.one()).bound, constant(0).bound));
  EXPECT_FALSE(is_safe({}, constant(0).bound));
  EXPECT_FALSE(is_safe({}, constant(f.smallest_normal() / 2).bound));
  EXPECT_FALSE(is_safe({}, everyday(f.one()).bound));
}

INSTANTIATE_TEST_SUITE_P(, Bounds, testing::ValuesIn(judge::formats),
                         [](const auto& info) { return info.param.name(); });

}  // namespace
}  // namespace divscale::facts::facts_test
