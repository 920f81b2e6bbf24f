// Modules that declare a subnormal mode, which neither lavapipe offers.
#include <spirv-tools/libspirv.hpp>

#include "fixture.h"
#include "judge/native.h"

namespace divscale::judge {
namespace {

void insert_before(std::string& text, const std::string& anchor, const std::string& lines) {
  text.insert(text.find(anchor), lines + "\n");
}

// modes.comp with the entry points `main`, which preserves, and `other`, which flushes.
Words module_with_modes(const Format& f) {
  const spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  const auto shader = test_shader("modes_" + f.name());
  const std::string width = std::to_string(f.width);
  std::string text;
  EXPECT_TRUE(tools.Disassemble(shader.data(), shader.size(), &text));
  insert_before(text, "OpCapability Shader", "OpCapability DenormPreserve\nOpCapability DenormFlushToZero");
  insert_before(text, "%1 = OpExtInstImport", R"(OpExtension "SPV_KHR_float_controls")");
  insert_before(text, "OpExecutionMode %main",
                R"(OpEntryPoint GLCompute %other_ "other" %gl_GlobalInvocationID
                   OpExecutionMode %other_ LocalSize 64 1 1
                   OpExecutionMode %other_ DenormFlushToZero )" +
                    width + "\nOpExecutionMode %main DenormPreserve " + width);
  Words words;
  EXPECT_TRUE(tools.Assemble(text, &words) && tools.Validate(words));
  return words;
}

TEST(Modes, DeclaredOnesLoadAfterTheStepAndEachEntryPointKeepsItsOwn) {
  for (const Format& f : formats) {
    const Words declared = module_with_modes(f);
    EXPECT_EQ(test_device().missing_feature(declared), "shaderDenormFlushToZeroFloat" + std::to_string(f.width));

    const Words lowered = lower(declared, {"lower-float-controls"});
    for (const Mode mode : modes) {
      const Check check = native_check({f, mode}, "modes", "mul-then-add", Shape::scalar, {}, demand_exact);
      const device::KernelSettings settings{.entry_point = mode == Mode::flush ? "other" : "main", .constant = {}};
      EXPECT_TRUE(is_flawless(check, test_device().compile(lowered, settings)));
    }
  }
}

}  // namespace
}  // namespace divscale::judge
