#pragma once

#include <mutex>
#include <vector>

#include "runner/functions.h"
#include "support/expected.h"

namespace divscale::runner {

// Runs a probe's jobs on the caller's device. Any number of threads may run one at once.
class JobRunner {
 public:
  JobRunner(const divscale_vulkan_device& device, const Functions& vk) : device_(device), vk_(vk) {}

  // The words at binding 1 afterwards. Empty if the driver refuses the job's pipeline.
  Expected<std::vector<uint32_t>> run(const divscale_job& job);

 private:
  divscale_vulkan_device device_;
  Functions vk_;
  std::mutex queue_mutex_;  // the caller may have given no lock of its own
};

}  // namespace divscale::runner
