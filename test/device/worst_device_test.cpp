// Three real devices do not show that the code is exact on every device. One that is as bad as Vulkan allows does more.
#include "worst_device.h"

#include "fixture.h"
#include "judge/checks/native.h"
#include "judge/console.h"

namespace divscale::judge {
namespace {

device::Kernel compile_for_worst(const Words& module, bool trusted, bool is_ieee = false) {
  return test_device().compile(as_on_worst_device(module, test_shader("worst")),
                               {.constant = (trusted ? 1U : 0U) + (is_ieee ? 1U : 0U)});
}

void expect_exact_on_worst(const std::string& filter, uint64_t cases) {
  for (const Check& check : filter_rows(all_checks(), {filter})) {
    SCOPED_TRACE(check.name);
    EXPECT_NO_THROW(EXPECT_TRUE(
        is_flawless(check, compile_for_worst(check.program.build(), check.trusts_fma, check.trusts_ieee), {cases, 3})));
  }
}

class WorstDevice : public testing::Test {
  void SetUp() override {
    const bool is_fused = can_run({f64, Mode::preserve, true});
    if (!is_fused) note_lack("a fused Fma, which the models need");
    if (!is_fused || !has_features_for(test_shader("worst"))) GTEST_SKIP();
  }
};

TEST_F(WorstDevice, DividesExactly) { expect_exact_on_worst("^marker/(div|rcp)/f(32|64)/preserve", 400000); }

TEST_F(WorstDevice, RunsEveryOtherMarkerExactly) {
  expect_exact_on_worst("^marker/(?!(div|rcp)/f(32|64)/preserve).*/(preserve|flush)/", 30000);
}

// The others use no float, and no shift but those that the two modes above reach.
TEST_F(WorstDevice, RoundsInEveryDirection) {
  expect_exact_on_worst("^marker/(div|fract|fma|ldexp)/f(32|64)/mode(800055|2aa|f)/", 30000);
}

TEST_F(WorstDevice, GivesSomeNanWhereAnyWillDo) { expect_exact_on_worst("any-nan/trust-ieee", 30000); }

TEST_F(WorstDevice, DividesByConstantsExactly) { expect_exact_on_worst("^constant/.*/preserve", 20000); }

TEST_F(WorstDevice, RunsTheExactStepsExactly) { expect_exact_on_worst("^exact/(?!.*vec3)", 20000); }

// Judges the finite cases in which a subnormal is involved, after `relax` has seen each answer.
void expect_controlled_on_worst(const Check& check, bool trusted,
                                const std::function<void(std::optional<Answer>&)>& relax) {
  SCOPED_TRACE(check.name);
  const Format& f = check.operand_format;
  Generator generator(f, 3);
  std::vector<Case> cases;
  std::vector<uint64_t> operands;
  for (uint64_t i = 0; i < check.fixed_cases.value_or(8000); ++i) {
    Case& c = cases.emplace_back(check.make_case(generator, i));
    if (!c.meets_subnormal ||
        !std::all_of(c.operands.begin(), c.operands.end(), [&](Encoding x) { return f.is_finite(x); }))
      c.answer.reset();
    if (c.answer) relax(c.answer);
    operands.insert(operands.end(), c.operands.begin(), c.operands.end());
  }
  const std::vector<uint64_t> results = test_device().run(compile_for_worst(check.program.build(), trusted), operands);
  Outcome outcome;
  judge_results(check, cases, results, outcome);
  EXPECT_NE(outcome.cases, 0U);
  EXPECT_EQ(outcome.examples, std::vector<std::string>());
  EXPECT_EQ(std::count(results.begin(), results.end(), device::unwritten), 0) << "lanes that branched on poison";
}

// A second operation would take the first one's inexact result, and the shader's own poison.
std::vector<Check> controlled_checks(const std::string& operations) {
  return filter_rows(all_checks(), {"^float-controls/(?!.*vec|mul-then-add)" + operations + ".*portable"});
}

// These compute with the device's own arithmetic, and so have its rounding, its infinities and its signs of zero.
const std::string by_the_device = "((add|sub)(-rtz/.*/flush|/)|(mul|times-scalar|halve)/|fma/f(32|64))";

TEST_F(WorstDevice, FollowsTheFloatControls) {
  for (const Check& check : controlled_checks("(?!" + by_the_device + ")"))
    expect_controlled_on_worst(check, false, [](auto& /*answer*/) {});
}

TEST_F(WorstDevice, FollowsTheFloatControlsExactlyIfItRoundsToNearest) {
  for (const Check& check : controlled_checks(by_the_device)) {
    expect_controlled_on_worst(check, true, [&](std::optional<Answer>& answer) {
      answer->match = Match::any_nan_or_zero;
      answer->alternative.reset();
      if (!check.result_format.is_finite(answer->value)) answer.reset();
    });
  }
}

TEST_F(WorstDevice, FollowsTheFloatControlsToALastPlaceIfItRoundsEitherWay) {
  for (const Check& check : controlled_checks("(?!fma)" + by_the_device)) {
    const Format& f = check.result_format;
    expect_controlled_on_worst(check, false, [&](std::optional<Answer>& answer) {
      const Encoding magnitude = f.magnitude(answer->value);
      const bool may_cross = check.name.find("flush") != std::string::npos && magnitude <= f.smallest_normal();
      answer->match = Match::any_nan_or_zero;
      answer->slack = may_cross ? 0 : f.value(magnitude + 1) - f.value(magnitude);
      // Just below the normals, the neighbours are zero and the smallest of them.
      if (may_cross) answer->alternative = answer->value ^ f.smallest_normal();
    });
  }
}

TEST_F(WorstDevice, DecidesBetweenChainedOperationsWithoutTheirPoison) {
  const Program program{test_shader("chains"), "squared_quotient", Flags{"lower-float-controls", "denorm32=preserve"}};
  std::vector<uint64_t> operands;
  for (uint64_t lane = 1; lane <= device::workgroup_size; ++lane)
    operands.insert(operands.end(), {2 * lane, lane, 0, 0});
  const std::vector<uint64_t> results = test_device().run(compile_for_worst(program.build(), false), operands);
  for (size_t at = 0; at < results.size(); at += device::results_per_lane)
    EXPECT_EQ(results[at], Oracle(f32).round(16));
}

TEST_F(WorstDevice, MakesPoisonOfAnInfinity) {
  const auto doubled = [](Encoding x) {
    return test_device()
        .run(compile_for_worst(Program{built_in_shader("native_f32"), "add"}.build(), false), Operands{x, x})
        .at(0);
  };
  EXPECT_EQ(doubled(f32.one()), f32.pack(f32.bias + 1));
  EXPECT_GT(doubled(f32.infinity()), f32.all_bits());
}

// The models are as bad as they claim, and no worse: the errors of everyday results, in ulps, span just this range.
void expect_errors_up_to(const std::string& operation, bool trusted, double bound, double (*exact)(double, double)) {
  Generator generator(f32, 1);
  std::vector<uint64_t> operands;
  for (int i = 0; i < 20000; ++i) operands.insert(operands.end(), {generator.everyday(), generator.everyday(), 0, 0});
  const auto results = test_device().run(
      compile_for_worst(Program{built_in_shader("native_f32"), operation}.build(), trusted), operands);

  std::vector<double> errors;
  for (size_t i = 0; 2 * i < results.size(); ++i) {
    const double wanted = exact(f32.value(operands[4 * i]), f32.value(operands[4 * i + 1]));
    errors.push_back(std::ldexp(f32.value(results[2 * i]) - wanted, f32.fraction_bits - std::ilogb(wanted)));
  }
  const auto [lowest, highest] = std::minmax_element(errors.begin(), errors.end());
  EXPECT_NEAR(*lowest, 0.01 - bound, 0.0101) << operation;
  EXPECT_NEAR(*highest, bound - 0.01, 0.0101) << operation;
}

TEST_F(WorstDevice, ErrsAsFarAsVulkanAllows) {
  for (const bool trusted : {false, true}) {
    expect_errors_up_to("div", trusted, 2.5, [](double a, double b) { return a / b; });
    expect_errors_up_to("mul", trusted, trusted ? 0.5 : 1, [](double a, double b) { return a * b; });
    expect_errors_up_to("add", trusted, trusted ? 0.5 : 1, [](double a, double b) { return a + b; });
  }
}

TEST_F(WorstDevice, BreaksCodeThatTrustsTooMuch) {
  for (const Check& check : filter_rows(all_checks(), {"^marker/(add|mul|fma)/f32/flush/trust-ieee"}))
    EXPECT_FALSE(is_flawless(check, compile_for_worst(check.program.build(), true))) << check.name;
  for (const Check& check : filter_rows(all_checks(), {"^marker/div/.*/preserve/trust-fma"}))
    EXPECT_FALSE(is_flawless(check, compile_for_worst(check.program.build(), false))) << check.name;
}

}  // namespace
}  // namespace divscale::judge
