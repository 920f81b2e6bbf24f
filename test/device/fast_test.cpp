// --fast on a device, and the table that judges it.
#include "fast_values.h"
#include "fixture.h"
#include "judge/bench/compile_cost.h"
#include "judge/checks/fast_table.h"
#include "judge/programs/program_checks.h"
#include "judge/report/profiling.h"

namespace divscale::judge {
namespace {

bool is_allowed(const char* marker, const Operands& x, Encoding value, Register mode = {0x1c0}) {
  return fast_allows(marker_named(marker), mode, x, value);
}

TEST(Oracle, LetsFastCodeKeepOrFlushASubnormal) {
  const Operands tiny_times_two = {0x80000003, 0x40000000};
  EXPECT_TRUE(is_allowed("amd_mul_f32", tiny_times_two, 0x80000006));
  EXPECT_TRUE(is_allowed("amd_mul_f32", tiny_times_two, 0x80000000));
  EXPECT_FALSE(is_allowed("amd_mul_f32", tiny_times_two, 0));
  EXPECT_FALSE(is_allowed("amd_mul_f32", tiny_times_two, 0x80000006, {0x1c1}));
  EXPECT_FALSE(is_allowed("amd_div_f32", {3, 0x3f000000}, 6));
  EXPECT_FALSE(is_allowed("amd_max_f32", {0x80000000, 0x80000001}, 0x80000001));
  EXPECT_TRUE(is_allowed("amd_max_f32", {0x80000000, 0}, 0x80000000));
}

// The square of 1 + 2^-23, less 1 + 2^-22, is 2^-46 if fused and else 0.
constexpr Operands shows_fusing = {0x3f800001, 0x3f800001, 0xbf800002};

TEST(Oracle, LetsFastCodeFuseOnlyAnFma) {
  EXPECT_TRUE(is_allowed("amd_fma_f32", shows_fusing, 0x28800000));
  EXPECT_TRUE(is_allowed("amd_fma_f32", shows_fusing, 0));
  EXPECT_FALSE(is_allowed("amd_mad_f32", shows_fusing, 0x28800000));
}

TEST(Oracle, HoldsFastEstimatesToVulkansBounds) {
  EXPECT_TRUE(is_allowed("amd_rcp_f32", {0x40400000}, 0x3eaaaaab + 2));
  EXPECT_FALSE(is_allowed("amd_rcp_f32", {0x40400000}, 0x3eaaaaab + 4));
  EXPECT_FALSE(is_allowed("amd_rcp_f32", {0}, 0x7f7fffff));
  EXPECT_FALSE(is_allowed("amd_exp_f32", {0x43000000}, 0x7f7fffff));
  EXPECT_FALSE(is_allowed("amd_log_f32", {0xbf800000}, 0));
  EXPECT_TRUE(is_allowed("amd_sin_f32", {0x447a1000}, 0x3f7ff000));
  EXPECT_FALSE(is_allowed("amd_sin_f32", {0x447a1000}, 0x3f7f0000));
  EXPECT_FALSE(is_allowed("amd_sin_f32", {0x80000000}, 0));
}

TEST(Fast, KeepsToItsTable) {
  for (const Check& check : fast_checks(nullptr)) {
    if (check.stage > DIVSCALE_STAGE_FRAGMENT) continue;  // test_program.py samples those
    const Words words = check.program.build();
    if (has_features_for(words)) {
      EXPECT_TRUE(is_flawless(check, compile_for(test_device(), check, words), {.cases = 2000}));
    }
  }
}

TEST(Fast, GivesInProgramsWhatEachMarkerGivesAlone) {
  for (const Check& check : program_checks(60, 1, nullptr, true)) {
    const Words words = check.program.build();
    if (has_features_for(words)) {
      EXPECT_TRUE(is_flawless(check, compile_for(test_device(), check, words), {.cases = 2000}));
    }
  }
}

TEST(Fast, MendsWhatBreaksGames) {
  for (const Check& check : checks_of_what_breaks_games()) EXPECT_TRUE(is_flawless(check));
}

TEST(Fast, RoundsAMadTwice) {
  Check check =
      marker_named("amd_mad_f32").check({.format = f32, .guest_mode = Register{0x1c0}, .fast = true}, "marker");
  check.make_case = [](Generator& /*generator*/, uint64_t /*index*/) { return Case{shows_fusing, Answer{0}}; };
  EXPECT_TRUE(is_flawless(check, {.cases = 1}));
}

TEST(Fast, AndMeasuredCodeBranchOnlyToDivide) {
  const Report measured = profile_compute(test_device(), true);
  for (const Marker& marker : known_markers()) {
    if (std::string_view(marker.oracle->stem).starts_with("div")) continue;
    for (const Register mode : {Register{0x1c0}, Register{0x3f0}}) {
      for (const bool fast : {false, true}) {
        Program program = marker.check({.format = marker.format, .guest_mode = mode, .fast = fast}, "").program;
        program.declared_width = marker.format.width;
        program.device = fast ? nullptr : measured;
        EXPECT_EQ(inlined_size(program.build()).blocks, 1U)
            << marker.signature.name << ' ' << mode.hex() << (fast ? " fast" : "");
      }
    }
  }
}

}  // namespace
}  // namespace divscale::judge
