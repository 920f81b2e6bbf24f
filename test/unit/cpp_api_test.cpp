#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "divscale/divscale.hpp"

namespace divscale {
namespace {

// OpCapability Shader; OpCapability Linkage; OpMemoryModel Logical GLSL450
constexpr auto module_without_code =
    std::to_array<uint32_t>({0x07230203, 0x10000, 0, 1, 0, 0x20011, 1, 0x20011, 5, 0x3000e, 0, 1});

TEST(CppApi, HandsOutWordsAndDiagnostics) {
  const Result result = run(module_without_code);
  ASSERT_TRUE(result);
  EXPECT_FALSE(result.changed());
  EXPECT_TRUE(std::ranges::equal(result.words(), module_without_code));
  EXPECT_EQ(result.error(), "");
  EXPECT_EQ(result.diagnostics().size(), 1U);  // that there is no marker
  EXPECT_TRUE(result.findings().empty());
}

TEST(CppApi, SaysWhyARunFailed) {
  const Result result = run(std::span(module_without_code).first(3));
  EXPECT_EQ(result.status(), DIVSCALE_MALFORMED_MODULE);
  EXPECT_NE(result.error().find("truncated"), std::string_view::npos);
  EXPECT_TRUE(result.words().empty());
}

TEST(CppApi, AFailedSetterFailsTheRun) {
  Options options;
  options.set_denorm(24, DIVSCALE_DENORM_FLUSH).set_fuse(false);
  const Options copy = options;
  EXPECT_EQ(copy.status(), DIVSCALE_INVALID_ARGUMENT);
  const Result result = run_step(module_without_code, DIVSCALE_STEP_EXACT_DIV, copy);
  EXPECT_EQ(result.status(), DIVSCALE_INVALID_ARGUMENT);
  EXPECT_NE(result.error(), "");
}

TEST(CppApi, CopiesAreIndependent) {
  Options first;
  first.set_denorm(32, DIVSCALE_DENORM_FLUSH);
  Options second;
  second = first;
  EXPECT_EQ(second.cache_key(), first.cache_key());
  second.set_fuse(false);
  EXPECT_NE(second.cache_key(), first.cache_key());
  EXPECT_EQ(first.cache_key(), Options().set_flag("denorm32", "flush").cache_key());
}

}  // namespace
}  // namespace divscale
