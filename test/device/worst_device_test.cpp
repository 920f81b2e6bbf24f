// Three real devices do not show that the code is exact on every device. One that is as bad as Vulkan allows does more.
#include "worst_device.h"

#include "fixture.h"
#include "judge/console.h"
#include "judge/native.h"

namespace divscale::judge {
namespace {

device::Kernel compile_for_worst(const Words& module, bool trusted) {
  return test_device().compile(as_on_worst_device(module, test_shader("worst")), {.constant = trusted ? 1 : 0});
}

void expect_exact_on_worst(const std::string& filter, uint64_t cases) {
  for (const Check& check : filter_rows(all_checks(), {filter})) {
    SCOPED_TRACE(check.name);
    EXPECT_NO_THROW(
        EXPECT_TRUE(is_flawless(check, compile_for_worst(check.program.build(), check.trusts_fma), {cases, 3})));
  }
}

class WorstDevice : public testing::Test {
  void SetUp() override { ASSERT_TRUE(can_run({f64, Mode::preserve, true})) << "the models need a fused Fma"; }
};

TEST_F(WorstDevice, DividesExactly) { expect_exact_on_worst("^marker/(div|rcp)/f(32|64)/preserve", 400000); }

TEST_F(WorstDevice, RunsEveryOtherMarkerExactly) {
  expect_exact_on_worst("^marker/(?!(div|rcp)/f(32|64)/preserve)", 30000);
}

TEST_F(WorstDevice, DividesByConstantsExactly) { expect_exact_on_worst("^constant/.*/preserve", 20000); }

TEST_F(WorstDevice, RunsTheExactStepsExactly) { expect_exact_on_worst("^exact/(?!.*vec3)", 20000); }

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
  for (const Check& check : filter_rows(all_checks(), {"^marker/div/.*/preserve/trust-fma"}))
    EXPECT_FALSE(is_flawless(check, compile_for_worst(check.program.build(), false))) << check.name;
}

}  // namespace
}  // namespace divscale::judge
