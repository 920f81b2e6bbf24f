// Hands the device to the library's probe runner, as an emulator would.
#include <chrono>
#include <thread>

#include "device/context.h"
#include "divscale/divscale_vulkan.hpp"

namespace divscale::device {

Probed Device::probe(const ProbeScope& scope, const std::function<void(double)>& show) {
  Context& context = *context_;
  const VkDeviceCreateInfo& request = context.request.create;
  // One more than the cores, since a thread also waits for the device.
  const unsigned threads = std::thread::hardware_concurrency() + 1;
  const VulkanProbe running(
      {context.instance.lookup(), context.instance.handle(), context.api_version, *context.physical, *context.device,
       &request, *context.queue, context.request.queue.queueFamilyIndex, nullptr, nullptr},
      "", {scope.stages, scope.widths, threads});
  while (!running.is_done()) {
    const auto [done, total] = running.progress();
    show(static_cast<double>(done) / total);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  Probed probed{running.wait(), {}};
  context.instance.throw_complaints();
  if (probed.profile.status() != DIVSCALE_OK) throw Error(std::string(running.error()));
  for (size_t i = 0; const divscale_measurement* found = divscale_vulkan_probe_measurement(running.get(), i); ++i)
    if (found->wrong == 0) probed.right_alone.emplace_back(found->name);
  return probed;
}

}  // namespace divscale::device
