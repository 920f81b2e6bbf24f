#include "fixture.h"

#include <cstdlib>
#include <iostream>
#include <memory>

#include "judge/report/behaviour.h"
#include "test_shaders.inc"

namespace divscale::judge {
namespace {

std::unique_ptr<device::Device> shared_device;

// Closes the device before static destructors run, among them the validation layer's.
class DeviceEnvironment : public testing::Environment {
  void TearDown() override { shared_device.reset(); }
};

const testing::Environment* const device_environment = testing::AddGlobalTestEnvironment(new DeviceEnvironment);

}  // namespace

device::Device& test_device() {
  if (!shared_device)
    shared_device = std::make_unique<device::Device>(device::Settings{.selector = "", .validate = true});
  return *shared_device;
}

std::span<const uint32_t> test_shader(std::string_view name) { return find_shader(test_shaders, name); }

void note_lack(const std::string& feature) {
  const char* ci = std::getenv("CI");
  if (ci != nullptr && ci == std::string("true")) ADD_FAILURE() << "CI requires " << feature;
  std::cerr << "NOTICE: the device lacks " << feature << "; skipping a check\n";
}

bool has_features_for(std::span<const uint32_t> module) {
  const std::optional<std::string> missing = test_device().missing_feature(module);
  if (missing) note_lack(*missing);
  return !missing;
}

bool can_run(const Lowering& lowering) {
  return !lowering.trusts_fma || Behaviour(test_device(), lowering.format).fma_is_fused();
}

testing::AssertionResult is_flawless(const Check& check, const device::Kernel& kernel, const Sample& sample) {
  const Outcome outcome = run_check(test_device(), check, kernel, sample);
  if (outcome.wrong == 0 && outcome.cases != 0) return testing::AssertionSuccess();
  auto failure = testing::AssertionFailure() << check.name << ": " << outcome.wrong << " wrong of " << outcome.cases;
  for (const std::string& example : outcome.examples) failure << "\n  " << example;
  return failure;
}

testing::AssertionResult is_flawless(const Check& check, const Sample& sample) {
  const Words words = check.program.build();
  return has_features_for(words) ? is_flawless(check, test_device().compile(words), sample)
                                 : testing::AssertionSuccess();
}

}  // namespace divscale::judge
