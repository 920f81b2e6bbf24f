// Results just below the smallest normal number, written out, so that the oracle and the recipes cannot err together.
#include "fixture.h"

namespace divscale::judge {
namespace {

Encoding result_of(const Program& program, const Operands& operands) {
  return test_device().run(test_device().compile(program.build()), operands).at(0);
}

Encoding marker_result(const Format& f, Mode mode, const std::string& function, const Operands& operands) {
  return result_of(marker_named("amd_" + function + "_" + f.name()).check({f, mode}, "marker").program, operands);
}

struct FlushCase {
  std::string function;
  Operands operands;
  Encoding flushing;  // preserving, each gives the smallest normal
  std::string exact_step{};
};

void expect_everywhere(const Format& f, Mode mode, const FlushCase& row) {
  SCOPED_TRACE(row.function + " " + f.hex(row.operands[0]) + " " + mode_name(mode));
  const Encoding wanted = mode == Mode::flush ? row.flushing : f.smallest_normal();
  EXPECT_EQ(marker_result(f, mode, row.function, row.operands), wanted);
  for (const std::string& step : {row.exact_step, std::string("lower-float-controls")}) {
    const Program program{built_in_shader("native_" + f.name()), row.function, Flags{step, denorm_flag(f, mode)}};
    if (step.empty() || !has_features_for(program.shader)) continue;
    EXPECT_EQ(result_of(program, row.operands), wanted) << step;
  }
}

TEST(FlushRule, HoldsForEveryOperationAndWidth) {
  for (const Format& f : formats) {
    const Encoding least = f.smallest_normal();
    const Encoding half = f.pack(f.bias - 1);
    const Encoding two = f.pack(f.bias + 1);
    const std::vector<FlushCase> rows{{"mul", {least, f.one() - 1}, 0},
                                      {"mul", {2 * least - 1, half}, 0},
                                      {"mul", {least + 1, f.one() - 2}, least},
                                      {"fma", {least, f.one() - 1, 0}, 0, "exact-fma"},
                                      {"fma", {least + 1, f.one() - 2, 0}, least, "exact-fma"},
                                      {"div", {2 * least - 1, two}, 0, "exact-div"}};
    for (const FlushCase& row : rows) {
      for (const Mode mode : modes) expect_everywhere(f, mode, row);
    }
    if (f.width == 16) continue;
    const Encoding scales_to_the_edge = f.pack(f.scale, f.fraction_mask());
    for (const Mode mode : modes) {
      const Encoding wanted = mode == Mode::flush ? 0 : least;
      EXPECT_EQ(marker_result(f, mode, "div_fmas", {0, 0, scales_to_the_edge, 1}), wanted);
      EXPECT_EQ(marker_result(f, mode, "div_scale", {scales_to_the_edge, f.infinity() - 1, f.infinity() - 1}), wanted);
    }
  }
}

TEST(FlushRule, AlwaysAppliesToTheReciprocalOfAnF32) {
  for (const Mode mode : modes) {
    EXPECT_EQ(marker_result(f32, mode, "rcp", {0x007fffff}), 0x7f800000U);
    EXPECT_EQ(marker_result(f32, mode, "rcp", {0x7f000000}), 0U);
  }
  EXPECT_EQ(marker_result(f16, Mode::preserve, "rcp", {0x7800}), 0x0200U);
}

}  // namespace
}  // namespace divscale::judge
