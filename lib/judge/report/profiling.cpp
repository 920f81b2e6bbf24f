#include "judge/report/profiling.h"

#include "judge/console.h"

namespace divscale::judge {

device::Probed run_probe(device::Device& device, const device::ProbeScope& scope) {
  const Progress progress(0, "probing");
  return device.probe(scope, [](double done) { Progress::show(done, "probing"); });
}

std::shared_ptr<const Options> profile_compute(device::Device& device, bool wants_halves) {
  auto options = std::make_shared<Options>();
  options->set_profile(run_probe(device, {1U << DIVSCALE_STAGE_COMPUTE, wants_halves ? 16U | 32U : 32U}).profile);
  return options;
}

}  // namespace divscale::judge
