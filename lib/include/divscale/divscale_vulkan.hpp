// Ownership over divscale_vulkan.h, which documents each call.
#pragma once

#include <mutex>

#include "divscale/divscale.hpp"
#include "divscale/divscale_vulkan.h"

namespace divscale {

// The same device, with its queue guarded by a mutex of yours, which must outlive the probe.
template <typename Mutex>
divscale_vulkan_device locked_by(Mutex& mutex, divscale_vulkan_device device) {
  device.user = &mutex;
  device.with_queue = [](void* user, void (*submit)(void*), void* work) {
    const std::lock_guard<Mutex> lock(*static_cast<Mutex*>(user));
    submit(work);
  };
  return device;
}

// Runs from its construction on. Its destructor cancels it, and waits for its threads.
class VulkanProbe {
 public:
  explicit VulkanProbe(const divscale_vulkan_device& device, std::string_view stored = {},
                       const divscale_vulkan_scope& scope = {})
      : handle_(divscale_vulkan_probe_start(&device, stored.data(), stored.size(), &scope)) {}

  divscale_progress progress() const { return divscale_vulkan_probe_progress(get()); }
  bool is_done() const { return divscale_vulkan_probe_is_done(get()) != 0; }
  void cancel() { divscale_vulkan_probe_cancel(handle_.get()); }

  // What is known so far. Its status says whether it is complete.
  Profile profile() const {
    divscale_profile* found = divscale_vulkan_probe_profile(get());
    return Profile(found, divscale_profile_status(found));
  }

  // The profile once the probe is done. Its status is the probe's, and error() explains a failure.
  Profile wait() const {
    const divscale_status status = divscale_vulkan_probe_wait(get());
    return Profile(divscale_vulkan_probe_profile(get()), status);
  }
  std::string_view error() const { return divscale_vulkan_probe_error(get()); }

  const divscale_vulkan_probe* get() const { return handle_.get(); }

 private:
  std::unique_ptr<divscale_vulkan_probe, Destroy<divscale_vulkan_probe_destroy>> handle_;
};

}  // namespace divscale
