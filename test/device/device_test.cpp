// The Vulkan layer, and the sweeps' power to fail.
#include <spirv/unified1/spirv.hpp11>
#include <sstream>

#include "fixture.h"
#include "judge/checks/exhaustive.h"
#include "judge/checks/verify.h"

namespace divscale::judge {
namespace {

TEST(Device, RunsAnyNumberOfLanes) {
  const device::Kernel kernel = test_device().compile(Program{built_in_shader("native_f32"), "add"}.build());
  for (const size_t lanes : {0, 1, 64, 65, (1 << 20) + 1}) {
    std::vector<uint64_t> operands;
    std::vector<uint64_t> expected;
    for (size_t lane = 0; lane < lanes; ++lane) {
      operands.insert(operands.end(), {f32.one() + lane, f32.one() + lane, 0, 0});
      expected.insert(expected.end(), {f32.pack(f32.bias + 1, lane), 0});
    }
    EXPECT_TRUE(test_device().run(kernel, operands) == expected) << lanes;
  }
}

TEST(Device, RefusesWhatIsNotAWholeModule) {
  const auto shader = built_in_shader("subgroup");
  EXPECT_THROW(test_device().compile(Words()), device::Error);
  EXPECT_THROW(test_device().compile(shader.subspan(1)), device::Error);
  EXPECT_THROW(test_device().compile(shader.first(6)), device::Error);
}

// Without this, a silent validation layer would prove nothing.
TEST(Device, ReportsTheValidationLayersComplaints) {
  const auto shader = built_in_shader("subgroup");
  Words words(shader.begin(), shader.end());
  ASSERT_EQ(words[6], static_cast<uint32_t>(spv::Capability::Shader));
  words[6] = static_cast<uint32_t>(spv::Capability::ClipDistance);  // a feature that was not enabled
  EXPECT_THROW(test_device().compile(words), device::Error);
}

TEST(Scoreboard, FailsARowWithNoCases) {
  std::ostringstream out;
  Scoreboard board(out, test_device().info());
  board.add("full", {.cases = 5, .examples = {}});
  board.add("empty", {});
  EXPECT_FALSE(board.finish());
  EXPECT_NE(out.str().find("failed: no case was judged"), std::string::npos) << out.str();
}

// A sample of every sweep, with a stride that leaves about as many cases in each.
Verdict sample_sweep(const Sweep& sweep, std::ostream& out) {
  const uint64_t workgroups = std::max<uint64_t>((1 << 19) / sweep.cases_per_workgroup, 64);
  SweepOptions options;
  options.stride = static_cast<uint32_t>(sweep.workgroups / workgroups * 618 / 1000) | 1;
  return run_sweeps(test_device(), {sweep}, options, out);
}

TEST(Sweeps, FindNothingWrongInASample) {
  for (const Sweep& sweep : all_sweeps()) {
    if (!can_run(sweep.lowering)) continue;
    std::ostringstream out;
    EXPECT_EQ(sample_sweep(sweep, out), Verdict::passed) << out.str();
  }
}

// Each sweep is given code for the wrong mode, or where the mode does not matter, no lowering at all.
TEST(Sweeps, EachCanFail) {
  for (Sweep& sweep : all_sweeps()) {
    if (sweep.lowering.trusts_fma || sweep.lowering.mode != Mode::preserve) continue;
    const std::string& function = sweep.program.function;
    if (function == "floor" || function == "ceil" || function == "fract")
      sweep.lowering.mode = Mode::flush;
    else if (function == "trunc" || function == "round_even")
      continue;  // which no option changes; they share their check with floor
    else if (function == "round")
      sweep.program.flags->emplace_back("round-ties=away");
    else
      sweep.program.flags.reset();
    std::ostringstream out;
    EXPECT_EQ(sample_sweep(sweep, out), Verdict::failed) << out.str();
    EXPECT_NE(out.str().find(" gives "), std::string::npos) << out.str();
  }
}

}  // namespace
}  // namespace divscale::judge
