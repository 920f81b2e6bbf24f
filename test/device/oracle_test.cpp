// The judge is judged: against AMD's hardware, the host's IEEE arithmetic, and the cases that the docs single out.
#include <bit>
#include <set>

#include "divscale/divscale.hpp"
#include "fixture.h"
#include "judge/bench/compile_cost.h"
#include "judge/checks/vectors.h"

namespace divscale::judge {
namespace {

TEST(Oracle, AgreesWithEveryHardwareVector) {
  const std::vector<HardwareVector> vectors = hardware_vectors();
  ASSERT_EQ(vectors.size(), 231U);
  for (const auto& [marker, mode, operands, result] : vectors) {
    Oracle oracle(marker->format, mode);
    EXPECT_EQ(marker->oracle->result(oracle, operands), result)
        << marker->signature.name << " " << f32.hex(operands[0]);
  }
}

TEST(Oracle, AllowsAnEstimateOneUlpExceptWhereItMustBeExact) {
  const auto allows = [](const char* name, Encoding x, Encoding value) {
    Oracle oracle(f32);
    return marker_named(name).oracle->allows(oracle, {x}, value);
  };
  constexpr Encoding half = 0x3f000000;
  constexpr Encoding root_of_two = 0x3fb504f3;
  EXPECT_TRUE(allows("amd_exp_f32", half, root_of_two + 1));
  EXPECT_TRUE(allows("amd_exp_f32", half, root_of_two - 1));
  EXPECT_FALSE(allows("amd_exp_f32", half, root_of_two + 2));
  EXPECT_FALSE(allows("amd_exp_f32", 0, f32.one() + 1));
  EXPECT_FALSE(allows("amd_log_f32", 0x40000000, f32.one() - 1));
  EXPECT_FALSE(allows("amd_sin_f32", 0x3e800000, f32.one() - 1));
  EXPECT_FALSE(allows("amd_sin_f32", 0x3e800001, f32.one() + 1));
  EXPECT_FALSE(allows("amd_sqrt_f32", 0x40000000, root_of_two + 1));
}

TEST(Oracle, KnowsEveryMarker) {
  ASSERT_EQ(markers().size(), 137U);
  for (const divscale_marker& marker : markers()) EXPECT_NO_THROW(marker_named(marker.name));
}

// So that no code escapes `verify`.
TEST(Oracle, KnowsWhichMarkersTrustChanges) {
  for (const Marker& marker : known_markers()) {
    const auto code = [&](const Flags& more) {
      Program program = marker.check({.format = marker.format, .guest_mode = Register{0x100}}, "marker").program;
      program.declared_width = 64;
      program.flags->insert(program.flags->end(), more.begin(), more.end());
      return inlined_size(program.build()).instructions;
    };
    const unsigned trusts = marker.format.width == 16 ? trusts_nothing : marker.oracle->trusts;
    EXPECT_TRUE(code({"trust-fma"}) == code({}) || (trusts & trusts_fma) != 0) << marker.signature.name;
    EXPECT_TRUE(code({"trust-ieee"}) == code({"trust-fma"}) || (trusts & trusts_ieee) != 0) << marker.signature.name;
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

TEST(Operands, RootsCrowdTheMidpoints) {
  Generator generator(f32, 1);
  int near_midpoints = 0;
  for (int i = 0; i < 20000; ++i) {
    const Encoding below_the_float = std::bit_cast<Encoding>(std::sqrt(f32.value(generator.root()[0]))) % (1 << 29);
    near_midpoints += std::abs(static_cast<int>(below_the_float) - (1 << 28)) < 1 << 14 ? 1 : 0;
  }
  EXPECT_GT(near_midpoints, 2000);  // chance alone would give one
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
