// The markers in depth, and in every form that a translator may give them.
#include <spirv-tools/optimizer.hpp>

#include "fixture.h"

namespace divscale::judge {
namespace {

TEST(Markers, OfDivisionAreExactInAQuarterOfAMillionCasesEach) {
  for (const Lowering& v : all_lowerings()) {
    if (!can_run(v)) continue;  // the program's own test shows such rows skipped, and failing when forced
    for (const Check& check : single_marker_checks(v)) {
      if (!is_divisions(marker_named(check.program.marker))) continue;
      EXPECT_TRUE(is_flawless(check, {.cases = 250000, .seed = 2}));
    }
  }
}

TEST(Markers, TakeFloatsByValue) {
  for (const Format& f : formats)
    for (const Check& check : single_marker_checks({f}, test_shader("real_" + f.name()), Match::any_nan_or_zero))
      EXPECT_TRUE(is_flawless(check));
}

// These have other code where a module has halves or doubles, which those of `verify` lack.
TEST(Markers, RoundWithTheDevicesFloatsUnderEveryMode) {
  for (const Format& f : {f16, f64}) {
    for (const uint32_t mode : {0x000U, 0x044U, 0x288U, 0x3ccU, 0x0c4U}) {
      const Lowering v{.format = f, .guest_mode = Register{mode}};
      for (const char* name : {"amd_floor_", "amd_ceil_", "amd_fract_"})
        EXPECT_TRUE(is_flawless(
            marker_named(name + f.name()).check(v, "marker", test_shader("real_" + f.name()), Match::any_nan),
            {.cases = 4000}));
    }
  }
}

TEST(Markers, TakeSizedIntegersByPointer) {
  for (const Format& f : formats)
    for (const Check& check : single_marker_checks({f, Mode::flush}, test_shader("sized_" + f.name()), Match::bits))
      EXPECT_TRUE(is_flawless(check));
}

void expect_suffix_to_win(const std::string& shader, Mode suffix, Mode option, Match match) {
  for (const Format& f : formats) {
    // A suffix is for every width, and comes before both options.
    const auto everywhere = [](Mode mode) { return Register{0x100}.with(f32, mode).with(f64, mode); };
    const Lowering v{.format = f, .guest_mode = everywhere(suffix)};
    for (Check& check : single_marker_checks(v, test_shader(shader + f.name()), match)) {
      check.program.flags->back() = "guest-mode=" + everywhere(option).hex();
      check.program.flags->push_back(denorm_flag(f, option));
      EXPECT_TRUE(is_flawless(check, {.cases = 4000}));
    }
  }
}

TEST(Markers, WithAFlushSuffixTakeWordsByPointer) {
  expect_suffix_to_win("flushing_", Mode::flush, Mode::preserve, Match::bits);
}

TEST(Markers, WithAPreserveSuffixTakeFloatsByPointer) {
  expect_suffix_to_win("preserving_", Mode::preserve, Mode::flush, Match::any_nan_or_zero);
}

// An OpFNegate that feeds a marker must not lose a subnormal.
TEST(Markers, DivideInASequenceOfFloats) {
  for (const Format& f : {f32, f64}) {
    const auto shader = test_shader("real_sequence_" + f.name());
    const Program fused{.shader = shader, .flags = Flags{"require-fused"}};
    EXPECT_TRUE(is_flawless(division_check({f}, "sequence", "fused", fused, Match::any_nan_or_zero)));
    const Program unfused{.shader = shader, .flags = Flags{"no-fuse"}};
    EXPECT_TRUE(
        is_flawless(unfused_check({f}, "unfused", unfused, Rules::hardware, Mode::preserve, Match::any_nan_or_zero)));
  }
}

TEST(Markers, FollowTheManualThroughAWholeSequence) {
  const Program program{.shader = built_in_shader("sequence_f32"), .flags = Flags{"scale-rules=manual"}};
  EXPECT_TRUE(is_flawless(unfused_check({f32}, "manual", program, Rules::manual, Mode::preserve)));
}

// The folder of SPIRV-Tools then computes a part of the helper.
TEST(Markers, WithAConstantOperandSurviveTheOptimizer) {
  for (const Format& f : formats) {
    for (const int k : {3, -20}) {
      const Check check = constant_integer_check("amd_ldexp_" + f.name(), static_cast<uint32_t>(k));
      const Words lowered = check.program.build();
      Words optimized;
      ASSERT_TRUE(spvtools::Optimizer(SPV_ENV_VULKAN_1_1)
                      .RegisterPerformancePasses()
                      .Run(lowered.data(), lowered.size(), &optimized));
      EXPECT_TRUE(is_flawless(check, test_device().compile(optimized), {.cases = 1000}));
    }
  }
}

TEST(Markers, AreWrongUntilLowered) {
  for (Check& check : single_marker_checks({f32})) {
    check.program.flags.reset();
    EXPECT_FALSE(is_flawless(check, {.cases = 1000})) << check.name;
  }
}

}  // namespace
}  // namespace divscale::judge
