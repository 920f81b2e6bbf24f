// The rows of `verify`, lowered with --for-cross-compiler and sent through each translator.
#include <gtest/gtest.h>

#include <spirv-tools/optimizer.hpp>
#include <spirv/unified1/spirv.hpp11>

#include "../device/fast_values.h"
#include "cross_shaders.inc"
#include "judge/checks/marker_checks.h"
#include "judge/console.h"
#include "translators.h"

namespace divscale::judge {
namespace {

enum class Route { glsl, hlsl, naga };
constexpr std::array route_names = {"GLSL", "HLSL", "naga"};
const std::vector all_routes = {Route::glsl, Route::hlsl, Route::naga};

// Leaves out what is the test shader's own trouble: the operations that it does not run, and a buffer that is only
// written to, which WebGPU lacks.
Words trimmed(const Words& module) {
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
  optimizer.RegisterPass(spvtools::CreateEliminateDeadFunctionsPass());
  Words words;
  EXPECT_TRUE(optimizer.Run(module.data(), module.size(), &words));
  for (size_t at = 5; at < words.size(); at += words[at] >> spv::WordCountShift) {
    if (static_cast<spv::Op>(words[at] & spv::OpCodeMask) == spv::Op::OpMemberDecorate &&
        static_cast<spv::Decoration>(words[at + 3]) == spv::Decoration::NonReadable)
      words[at + 3] = static_cast<uint32_t>(spv::Decoration::Restrict);
  }
  return words;
}

class RoundTrip : public testing::Test {
 protected:
  void prepare(const Check& check, bool with_flag = true) {
    check_ = check;
    if (with_flag) check_.program.flags->emplace_back("for-cross-compiler");
    module_ = trimmed(check_.program.build());
    Generator generator(check.operand_format, 1);
    cases_.clear();
    operands_.clear();
    for (uint64_t i = 0; i < check.fixed_cases.value_or(4000); ++i) {
      const Case& made = cases_.emplace_back(check.make_case(generator, i));
      operands_.insert(operands_.end(), made.operands.begin(), made.operands.end());
    }
  }

  // What is wrong, or why the module is refused.
  std::vector<std::string> faults_after(Route route) try {
    const auto run = [&](const Words& words) { return device_.run(device_.compile(words), operands_); };
    Outcome outcome;
    judge_results(check_, cases_,
                  route == Route::naga ? run_through_naga(module_, operands_)
                                       : run((route == Route::glsl ? through_glsl : through_hlsl)(module_)),
                  outcome);
    EXPECT_NE(outcome.cases, 0U);
    return outcome.examples;
  } catch (const std::runtime_error& refusal) {
    return {refusal.what()};
  }

  void expect_exact(const Check& check, const std::vector<Route>& routes = all_routes) {
    prepare(check);
    for (const Route route : routes)
      EXPECT_EQ(faults_after(route), std::vector<std::string>())
          << check.name << " through " << route_names.at(static_cast<size_t>(route));
    if (routes == all_routes) {
      EXPECT_NE(to_msl(module_).find("kernel void"), std::string::npos) << check.name;
    }
  }

  void expect_exact(const std::string& filter) {
    for (const Check& check : filter_rows(all_checks(), {filter + ".*portable"})) expect_exact(check);
  }

 private:
  device::Device device_;
  Check check_;
  Words module_;
  std::vector<Case> cases_;
  std::vector<uint64_t> operands_;
};

// The markers take turns at the modes, unless DIVSCALE_EVERY_MODE asks for a longer run.
TEST_F(RoundTrip, KeepsEveryMarker) {
  constexpr std::array<Register, 3> guest_modes{{{0x100}, {0x3f0}, {0x8000a5}}};
  const bool in_every_mode = std::getenv("DIVSCALE_EVERY_MODE") != nullptr;
  size_t turn = 0;
  for (const Marker& marker : known_markers()) {
    for (size_t i = 0; i < (in_every_mode ? guest_modes.size() : 1); ++i)
      expect_exact(
          marker.check({.format = marker.format, .guest_mode = guest_modes.at(turn++ % guest_modes.size())}, "marker"));
  }
}

TEST_F(RoundTrip, KeepsWhatFastMends) {
  for (const Check& check : checks_of_what_breaks_games()) expect_exact(check);
}

// Sums and products may be contracted there, so a mad may round once.
TEST_F(RoundTrip, KeepsTheTableOfFastForEachMarkerOfSingles) {
  for (const Check& check : single_marker_checks({.format = f32, .guest_mode = Register{0x1c0}, .fast = true})) {
    if (!check.program.marker.starts_with("amd_mad") && !check.program.marker.starts_with("amd_div"))
      expect_exact(check);
  }
}

TEST_F(RoundTrip, KeepsDivisions) {
  expect_exact("^(marker/div/f32/(preserve|flush)|constant/div-by-(bdcccccd|44800000)/f32/preserve)/");
  expect_exact("^sequence/(fused(-native-steps)?/f32|fused/f64|unfused-native-steps/f32)/preserve/");
}

TEST_F(RoundTrip, KeepsTheOtherSteps) {
  expect_exact("^exact/(div|fract|round|round-ties-away)/f32/preserve/");
  expect_exact("^float-controls/(add|mul|div|fma)/f32/");
}

TEST_F(RoundTrip, KeepsWideCarriersWhereTheLanguageHasThem) {
  const auto division_in = [](const char* shader) {
    return division_check({f64}, "carrier", shader, {.shader = find_shader(cross_shaders, shader)},
                          Match::any_nan_or_zero);
  };
  expect_exact(division_in("double"), {Route::glsl});
  expect_exact(division_in("double_beside_int64"), {Route::glsl, Route::naga});
  expect_exact(division_in("uint64_t"), {Route::glsl, Route::naga});
}

TEST(Naga, TakesMarkersThatFoldToInfinityOrNan) {
  Program program{.shader = find_shader(cross_shaders, "folded")};
  program.flags = {"for-cross-compiler"};
  const std::vector<uint64_t> results = run_through_naga(trimmed(program.build()), {0, 0, 0, 0});
  EXPECT_EQ(results.at(0), 0x7f800000U);
  EXPECT_TRUE(f32.is_nan(results.at(1)));
}

TEST_F(RoundTrip, FailsWithoutTheFlag) {
  prepare(marker_named("amd_mul_f64").check({f64}, "marker"), false);
  for (const Route route : {Route::hlsl, Route::naga}) EXPECT_FALSE(faults_after(route).empty());
}

}  // namespace
}  // namespace divscale::judge
