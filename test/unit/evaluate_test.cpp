// The list of markers, and the edges of divscale_evaluate. test/device/host_test.cpp has its arithmetic.
#include <gtest/gtest.h>

#include <array>
#include <thread>

#include "divscale/divscale.hpp"

namespace divscale::evaluate_test {
namespace {

uint64_t evaluated(const char* name, const Options& options, std::initializer_list<uint64_t> operands) {
  uint64_t result = 0;
  EXPECT_EQ(divscale_evaluate(name, options.get(), operands.begin(), operands.size(), &result), DIVSCALE_OK) << name;
  return result;
}

TEST(Evaluate, TakesItsModeFromTheSuffixAndThenTheOptions) {
  Options flushing;
  flushing.set_denorm(32, DIVSCALE_DENORM_FLUSH);
  EXPECT_EQ(evaluated("amd_mul_f32", {}, {1, 0x40000000}), 2U);
  EXPECT_EQ(evaluated("amd_mul_f32", flushing, {1, 0x40000000}), 0U);
  EXPECT_EQ(evaluated("amd_mul_f16", flushing, {1, 0x4000}), 2U);
  EXPECT_EQ(evaluated("amd_mul_f32_preserve", flushing, {1, 0x40000000}), 2U);
  EXPECT_EQ(evaluated("amd_mul_f32_flush", {}, {1, 0x40000000}), 0U);
}

TEST(Evaluate, TakesEachFieldFromTheFirstThatGivesIt) {
  Options truncating;
  truncating.set_guest_mode(0x1c3);
  EXPECT_EQ(evaluated("amd_div_f32", truncating, {0x3f800000, 0x40400000}), 0x3eaaaaaaU);
  EXPECT_EQ(evaluated("amd_div_f32_preserve", truncating, {5, 0x40400000}), 1U);
  EXPECT_EQ(evaluated("amd_div_f32_mode3f0", truncating, {5, 0x40400000}), 2U);
  EXPECT_EQ(evaluated("amd_div_f32", truncating, {5, 0x40400000}), 0U);
  truncating.set_denorm(32, DIVSCALE_DENORM_PRESERVE);
  EXPECT_EQ(evaluated("amd_div_f32", truncating, {5, 0x40400000}), 1U);
  EXPECT_EQ(evaluated("amd_div_f32_mode1C0", truncating, {5, 0x40400000}), 0U);

  // A conversion reads under one width and rounds under the other.
  Options upward;
  upward.set_guest_mode(0x3f4);
  EXPECT_EQ(evaluated("amd_cvt_f16_f32", upward, {1}), 1U);
  EXPECT_EQ(evaluated("amd_cvt_f16_f32", Options(upward).set_denorm(32, DIVSCALE_DENORM_FLUSH), {1}), 0U);
  EXPECT_EQ(evaluated("amd_cvt_f16_f32", Options(upward).set_denorm(16, DIVSCALE_DENORM_FLUSH), {1}), 0U);
}

TEST(Evaluate, IgnoresBitsAboveTheWidthAndTakesAnyAsAFlag) {
  EXPECT_EQ(evaluated("amd_div_fixup_f32", {}, {0xffffffff40000000, 0x13f800000, 0x3f800000}), 0x40000000U);
  EXPECT_EQ(evaluated("amd_div_fmas_f32", {}, {0, 0, 0x40000000, uint64_t{1} << 40}), 0x60000000U);
}

TEST(Evaluate, RefusesBadArgumentsAndLeavesTheResult) {
  const std::array<uint64_t, 2> operands{};
  uint64_t result = 7;
  for (const char* name :
       {"", "amd_", "amd_div", "div_f32", "amd_div_f8", "amd_div_f32_", "amd_div_scale_f16", "amd_widen_f32"})
    EXPECT_EQ(divscale_evaluate(name, nullptr, operands.data(), 2, &result), DIVSCALE_BAD_MARKER) << name;
  EXPECT_EQ(divscale_evaluate(nullptr, nullptr, operands.data(), 2, &result), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(divscale_evaluate("amd_div_f32", nullptr, operands.data(), 1, &result), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(divscale_evaluate("amd_div_f32", nullptr, nullptr, 2, &result), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(divscale_evaluate("amd_div_f32", nullptr, operands.data(), 2, nullptr), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(result, 7U);

  const divscale_evaluator* evaluator = nullptr;
  EXPECT_EQ(divscale_resolve("amd_div_f32", nullptr, nullptr), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_EQ(divscale_resolve("amd_div_f32", nullptr, &evaluator), DIVSCALE_OK);
  EXPECT_EQ(divscale_resolve("amd_tan_f32", nullptr, &evaluator), DIVSCALE_BAD_MARKER);
  EXPECT_EQ(evaluator, nullptr);
  EXPECT_EQ(divscale_evaluator_run(evaluator, operands.data()), 0U);
}

TEST(Evaluate, ServesThreadsThatAllAskFirst) {
  const auto ask = [] { EXPECT_EQ(evaluated("amd_rcp_f64_flush", {}, {0x4010000000000000}), 0x3fd0000000000000U); };
  std::array<std::thread, 8> threads;
  for (std::thread& thread : threads) thread = std::thread(ask);
  for (std::thread& thread : threads) thread.join();
}

TEST(MarkerList, DescribesEachSignature) {
  const std::vector<divscale_marker> all = markers();
  EXPECT_EQ(divscale_marker_at(all.size()), nullptr);
  const auto fmas =
      std::find_if(all.begin(), all.end(), [](auto& marker) { return marker.name == std::string("amd_div_fmas_f64"); });
  ASSERT_NE(fmas, all.end());
  ASSERT_EQ(fmas->operand_count, 4U);
  EXPECT_EQ(fmas->result.width, 64U);
  EXPECT_EQ(fmas->operands[2].kind, DIVSCALE_VALUE_FLOAT);
  EXPECT_EQ(fmas->operands[3].kind, DIVSCALE_VALUE_FLAG);
  EXPECT_STREQ(fmas->operands[3].name, "vcc");
}

}  // namespace
}  // namespace divscale::evaluate_test
