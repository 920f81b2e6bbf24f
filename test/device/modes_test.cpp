// Modules that declare a subnormal mode, which neither lavapipe offers.
#include <regex>
#include <spirv-tools/libspirv.hpp>

#include "fixture.h"
#include "judge/checks/native.h"

namespace divscale::judge {
namespace {

void insert_before(std::string& text, const std::string& anchor, const std::string& lines) {
  text.insert(text.find(anchor), lines + "\n");
}

// modes.comp with the entry points `main`, which preserves, and `other`.
Words module_with_modes(const Format& f, const std::string& other_mode = "DenormFlushToZero") {
  const spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  const auto shader = test_shader("modes_" + f.name());
  const std::string width = std::to_string(f.width);
  std::string text;
  EXPECT_TRUE(tools.Disassemble(shader.data(), shader.size(), &text));
  insert_before(text, "OpCapability Shader", "OpCapability DenormPreserve\nOpCapability " + other_mode);
  insert_before(text, "%1 = OpExtInstImport", R"(OpExtension "SPV_KHR_float_controls")");
  insert_before(text, "OpExecutionMode %main",
                R"(OpEntryPoint GLCompute %other_ "other" %gl_GlobalInvocationID
                   OpExecutionMode %other_ LocalSize 64 1 1
                   OpExecutionMode %other_ )" +
                    other_mode + " " + width + "\nOpExecutionMode %main DenormPreserve " + width);
  Words words;
  EXPECT_TRUE(tools.Assemble(text, &words) && tools.Validate(words));
  return words;
}

TEST(Modes, DeclaredOnesLoadAfterTheStepAndEachEntryPointKeepsItsOwn) {
  for (const Format& f : formats) {
    const Words declared = module_with_modes(f);
    const Words lowered = lower(declared, {"lower-float-controls"});
    if (!has_features_for(test_shader("modes_" + f.name()))) continue;
    EXPECT_EQ(test_device().missing_feature(declared), "shaderDenormFlushToZeroFloat" + std::to_string(f.width));
    for (const Mode mode : modes) {
      const Check check = native_check({f, mode}, "modes", "mul-then-add", Shape::scalar, {}, demand_exact);
      const device::KernelSettings settings{.entry_point = mode == Mode::flush ? "other" : "main", .constant = {}};
      EXPECT_TRUE(is_flawless(check, test_device().compile(lowered, settings)));
    }
  }
}

// Neither lavapipe offers RoundingModeRTZ, so it goes after the step, and only what the step computes is looked at.
TEST(Modes, EachEntryPointKeepsItsOwnRounding) {
  const spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  std::string text;
  ASSERT_TRUE(tools.Disassemble(
      lower(module_with_modes(f32, "RoundingModeRTZ"), {"lower-float-controls", "denorm32=preserve"}), &text));
  Words words;
  ASSERT_TRUE(tools.Assemble(std::regex_replace(text, std::regex(".*RoundingModeRTZ.*"), ""), &words));
  const auto one_less_a_subnormal = [&](const char* entry_point) {
    const device::Kernel kernel = test_device().compile(words, {.entry_point = entry_point, .constant = {}});
    return test_device().run(kernel, Operands{f32.one(), f32.one(), 0x80000001}).at(0);
  };
  EXPECT_EQ(one_less_a_subnormal("main"), f32.one());
  EXPECT_EQ(one_less_a_subnormal("other"), f32.one() - 1);
}

}  // namespace
}  // namespace divscale::judge
