// divscale.glsl and divscale.hlsl, through glslang, with and without the pass.
#include "fixture.h"
#include "judge/checks/native.h"

namespace divscale::judge {
namespace {

class Headers : public testing::TestWithParam<std::string> {
 protected:
  static std::vector<Check> header_checks(const Lowering& v, const std::string& form, Match match) {
    std::vector<Check> checks = single_marker_checks(v, {}, match);
    std::erase_if(checks, [](const Check& check) { return check.name.find("manual") != std::string::npos; });
    if (v.format.width == 32 || (v.format.width == 64 && GetParam() == "glsl"))
      for (const char* operation : {"floor", "ceil"})
        checks.push_back(native_check(v, "exact", operation, Shape::scalar, {}, demand_exact));
    for (Check& check : checks) {
      std::string name = check.program.marker.empty() ? check.program.function : check.program.marker;
      check.program = {test_shader(GetParam()), name.append("_" + v.format.name() + "_").append(form)};
    }
    return checks;
  }
};

TEST_P(Headers, AreExactOnBitsWithNoPass) {
  for (const Format& f : formats)
    for (const Mode mode : modes)
      for (const Check& check : header_checks({f, mode}, mode_name(mode), Match::bits)) EXPECT_TRUE(is_flawless(check));
}

TEST_P(Headers, AreExactOnFloatsWithAndWithoutThePass) {
  for (const Format& f : GetParam() == "glsl" ? std::vector{f32, f64} : std::vector{f32}) {
    for (Check& check : header_checks({f}, "real", Match::any_nan_or_zero)) {
      EXPECT_TRUE(is_flawless(check, {.cases = 4000}));
      check.program.flags = Flags{"all-markers"};
      EXPECT_TRUE(is_flawless(check, {.cases = 4000}));
    }
  }
}

TEST_P(Headers, DivideInASequenceThatThePassFuses) {
  for (const Format& f : {f32, f64}) {
    const Program as_compiled{test_shader(GetParam() + "_sequence_" + f.name())};
    Check unfused = unfused_check({f}, GetParam(), {}, Rules::hardware, Mode::preserve);
    unfused.program = as_compiled;
    EXPECT_TRUE(is_flawless(unfused));

    const Check fused = division_check({f}, "sequence", GetParam(), {as_compiled.shader, "", Flags{"require-fused"}});
    EXPECT_TRUE(is_flawless(fused));
    EXPECT_LT(2 * fused.program.build().size(), as_compiled.shader.size());
  }
}

INSTANTIATE_TEST_SUITE_P(, Headers, testing::Values("glsl", "hlsl"), [](const auto& info) { return info.param; });

TEST(HlslHeader, IsExactWhenGlslangInlinesIt) {
  Check check = division_check({f32}, "sequence", "inlined", {});
  check.program = {test_shader("hlsl_inlined")};
  EXPECT_TRUE(is_flawless(check));
}

}  // namespace
}  // namespace divscale::judge
