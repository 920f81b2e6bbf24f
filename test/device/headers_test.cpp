// divscale.glsl and divscale.hlsl, through glslang, with and without the pass.
#include <map>

#include "fixture.h"
#include "judge/checks/native.h"

namespace divscale::judge {
namespace {

class Headers : public testing::TestWithParam<std::string> {
 protected:
  // The checks of one form, by the name of the function that each is for.
  static std::map<std::string, Check> checks_by_name(Mode mode, bool on_floats) {
    const Match match = on_floats ? Match::any_nan_or_zero : Match::bits;
    const auto has_floats = [](const Format& f) { return f.width == 32 || (f.width == 64 && GetParam() == "glsl"); };
    std::map<std::string, Check> checks;
    for (const Marker& marker : known_markers()) {
      const bool takes_float = marker.signature.operands[0].kind == DIVSCALE_VALUE_FLOAT && has_floats(marker.format);
      const Lowering v{.format = marker.format, .guest_mode = Register().with(f32, mode).with(f64, mode)};
      if (takes_float || !on_floats) checks.try_emplace(marker.signature.name, marker.check(v, "header", {}, match));
    }
    for (const Format& f : formats) {
      for (const std::string operation : {"floor", "ceil"}) {
        if (!has_floats(f)) continue;
        checks.emplace("divscale_" + operation + "_" + f.name(),
                       native_check({f, mode}, "header", operation, Shape::scalar, {}, demand_exact));
      }
    }
    return checks;
  }

  static void expect_exact(const Program& program, const std::map<std::string, Check>& checks) {
    const Words words = program.build();
    if (!has_features_for(words)) return;
    const device::Kernel kernel = test_device().compile(words);
    for (auto [name, check] : checks) {
      uint64_t hash = 0;  // as in call_headers.py
      for (const char letter : name) hash = (31 * hash + static_cast<uint64_t>(letter)) % (uint64_t{1} << 31);
      check.make_case = [hash, make = check.make_case](Generator& generator, uint64_t index) {
        Case c = make(generator, index);
        c.operands[3] |= hash << 32;
        return c;
      };
      EXPECT_TRUE(is_flawless(check, kernel, {.cases = 8000})) << name;
    }
  }
};

TEST_P(Headers, AreExactOnBitsWithNoPass) {
  for (const Mode mode : modes)
    expect_exact({test_shader(GetParam()), "bits_" + mode_name(mode)}, checks_by_name(mode, false));
}

TEST_P(Headers, AreExactOnFloatsWithAndWithoutThePass) {
  expect_exact({test_shader(GetParam()), "real"}, checks_by_name(Mode::preserve, true));
  expect_exact({test_shader(GetParam()), "real", Flags{}}, checks_by_name(Mode::preserve, true));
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
