// The judge is judged: against AMD's hardware, the host's IEEE arithmetic, and the cases that the docs single out.
#include <bit>
#include <set>

#include "fixture.h"
#include "judge/checks/vectors.h"

namespace divscale::judge {
namespace {

Scaled oracle_result(const HardwareVector& v) {
  Oracle oracle(v.format, v.mode);
  const auto [a, b, c, vcc] = v.operands;
  if (v.operation == "scale") return oracle.div_scale(a, b, c, Rules::hardware);
  if (v.operation == "fmas") return {oracle.div_fmas(a, b, c, vcc != 0), false};
  if (v.operation == "fixup") return {oracle.div_fixup(a, b, c), false};
  if (v.operation == "div") return {oracle.div(a, b), false};
  if (v.operation == "mul") return {oracle.mul(a, b), false};
  if (v.operation == "fma") return {oracle.fma(a, b, c), false};
  if (v.operation == "rcp") return {oracle.rcp(a), false};
  return {oracle.to_integer(a, v.operation == "floor" ? Direction::down : Direction::up), false};
}

TEST(Oracle, AgreesWithEveryHardwareVector) {
  const std::vector<HardwareVector> vectors = hardware_vectors();
  ASSERT_EQ(vectors.size(), 81U);
  for (const HardwareVector& v : vectors) {
    const Scaled result = oracle_result(v);
    EXPECT_EQ(result.value, v.value) << v.operation << " " << v.format.hex(v.operands[0]);
    EXPECT_EQ(result.flag, v.flag.value_or(result.flag)) << v.operation << " " << v.format.hex(v.operands[0]);
  }
}

TEST(Oracle, EveryHardwareVectorIsInSomeCheck) {
  uint64_t portable_cases = 0;
  for (const Check& check : vector_checks()) portable_cases += check.trusts_fma ? 0 : *check.fixed_cases;
  EXPECT_EQ(portable_cases, hardware_vectors().size());
}

template <class Real, class Word>
void expect_host_arithmetic(const Format& f) {
  const auto real = [](Encoding x) { return std::bit_cast<Real>(static_cast<Word>(x)); };
  const auto same = [&](Encoding ours, Real host) {
    return std::isnan(host) ? f.is_nan(ours) : ours == std::bit_cast<Word>(host);
  };
  Oracle oracle(f);
  for (Operands (Generator::*generate)() :
       {&Generator::division, &Generator::fma, &Generator::sum, &Generator::rounding}) {
    Generator generator(f, 1);
    for (int i = 0; i < 20000; ++i) {
      const auto [a, b, c, unused] = (generator.*generate)();
      const std::array agreements{same(oracle.div(a, b), real(a) / real(b)),
                                  same(oracle.mul(a, b), real(a) * real(b)),
                                  same(oracle.add(a, b), real(a) + real(b)),
                                  same(oracle.fma(a, b, c), std::fma(real(a), real(b), real(c))),
                                  same(oracle.sqrt(a), std::sqrt(real(a))),
                                  same(oracle.to_integer(a, Direction::nearest_away), std::round(real(a))),
                                  same(oracle.fract(a), real(a) - std::floor(real(a)))};
      const auto first_wrong = std::find(agreements.begin(), agreements.end(), false) - agreements.begin();
      ASSERT_EQ(first_wrong, std::ssize(agreements)) << f.hex(a) << " " << f.hex(b) << " " << f.hex(c);
    }
  }
}

TEST(Oracle, AgreesWithTheHost) {
  expect_host_arithmetic<float, uint32_t>(f32);
  expect_host_arithmetic<double, uint64_t>(f64);
}

// The pre-scale, fmas and fixup have no counterpart on the host, but together they must give its quotient.
TEST(Oracle, TheHardwareSequenceDividesAndTheManualsDoesNot) {
  Generator generator(f32, 1);
  Oracle oracle(f32);
  int manual_misses = 0;
  for (int i = 0; i < 50000; ++i) {
    const auto [n, d, unused, also_unused] = generator.division();
    ASSERT_EQ(oracle.div_unfused(n, d, Rules::hardware, Mode::preserve), oracle.div(n, d))
        << f32.hex(n) << " / " << f32.hex(d);
    manual_misses += oracle.div_unfused(n, d, Rules::manual, Mode::preserve) != oracle.div(n, d) ? 1 : 0;
  }
  EXPECT_GT(manual_misses, 0);
  EXPECT_LT(manual_misses, 1000);
}

TEST(Oracle, KnowsWhereTheStepsMissTheQuotient) {
  Oracle flushing(f32, Mode::flush);
  EXPECT_NE(flushing.div_unfused(0x8c8d91bb, 0xa05dfbc9, Rules::hardware, Mode::flush),
            flushing.div(0x8c8d91bb, 0xa05dfbc9));
  EXPECT_EQ(Oracle(f64).div_unfused(0x93, 0x4058800000000000, Rules::hardware, Mode::preserve), 1U);
}

TEST(Oracle, FlushesWhatRoundsBelowTheNormalsAtFullPrecision) {
  Oracle oracle(f32, Mode::flush);
  EXPECT_EQ(oracle.mul(0x00800000, 0x3f800000), 0x00800000U);
  EXPECT_FALSE(oracle.met_subnormal());
  EXPECT_EQ(oracle.mul(0x00800001, 0x3f7ffffe), 0x00800000U);
  EXPECT_TRUE(oracle.met_subnormal());
  EXPECT_EQ(oracle.mul(0x80800000, 0x3f7fffff), 0x80000000U);
  EXPECT_EQ(oracle.div(0x00ffffff, 0x40000000), 0U);
}

TEST(Oracle, RoundsTowardZero) {
  EXPECT_EQ(Oracle(f16, Mode::preserve, Direction::toward_zero).round(f32.value(0x33c00000)), 1U);
  Oracle oracle(f32, Mode::preserve, Direction::toward_zero);
  EXPECT_EQ(oracle.add(0x3f800000, 0x80000001), 0x3f7fffffU);
  EXPECT_EQ(oracle.div(0x7f000000, 0x00000001), 0x7f7fffffU);
}

TEST(Operands, DivisionsReachEveryExponentAndCrowdTheMidpoints) {
  Generator generator(f32, 1);
  std::set<int> exponents;
  int near_midpoints = 0;
  for (int i = 0; i < 20000; ++i) {
    const auto [n, d, unused, also_unused] = generator.division();
    exponents.insert(f32.exponent(d));
    const Encoding below_the_float = std::bit_cast<Encoding>(f32.value(n) / f32.value(d)) % (1 << 29);
    near_midpoints += std::abs(static_cast<int>(below_the_float) - (1 << 28)) < 1024 ? 1 : 0;
  }
  EXPECT_EQ(exponents.size(), 256U);
  EXPECT_GT(near_midpoints, 500);  // chance alone would give none
}

}  // namespace
}  // namespace divscale::judge
