// The markers in depth, and in every form that a translator may give them.
#include "fixture.h"

namespace divscale::judge {
namespace {

TEST(Markers, AreExactInAQuarterOfAMillionCasesEach) {
  for (const Lowering& v : all_lowerings()) {
    if (!can_run(v)) continue;  // the program's own test shows such rows skipped, and failing when forced
    for (const Check& check : single_marker_checks(v, built_in_shader("markers_" + v.format.name()), Match::bits))
      EXPECT_TRUE(is_flawless(check, {.cases = 250000, .seed = 2}));
  }
}

TEST(Markers, TakeFloatsByValue) {
  for (const Format& f : formats)
    for (const Check& check : single_marker_checks({f}, test_shader("real_" + f.name()), Match::any_nan_or_zero))
      EXPECT_TRUE(is_flawless(check));
}

TEST(Markers, TakeSizedIntegersByPointer) {
  for (const Format& f : formats)
    for (const Check& check : single_marker_checks({f, Mode::flush}, test_shader("sized_" + f.name()), Match::bits))
      EXPECT_TRUE(is_flawless(check));
}

void expect_suffix_to_win(const std::string& shader, Mode suffix, Mode option, Match match) {
  for (const Format& f : formats) {
    for (Check& check : single_marker_checks({f, suffix}, test_shader(shader + f.name()), match)) {
      std::replace(check.program.flags->begin(), check.program.flags->end(), denorm_flag(f, suffix),
                   denorm_flag(f, option));
      EXPECT_TRUE(is_flawless(check));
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

TEST(Markers, AreWrongUntilLowered) {
  for (Check& check : single_marker_checks({f32}, built_in_shader("markers_f32"), Match::bits)) {
    check.program.flags.reset();
    EXPECT_FALSE(is_flawless(check, {.cases = 1000})) << check.name;
  }
}

}  // namespace
}  // namespace divscale::judge
