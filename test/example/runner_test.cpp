// The probe runner, on a real device behind a loader that can watch it or fail.
#include <gtest/gtest.h>

#include <atomic>
#include <divscale/divscale_vulkan.hpp>
#include <thread>

#include "gpu.h"

namespace {

using divscale::Profile;
using divscale::VulkanProbe;

Gpu& gpu() {
  static Gpu opened;
  return opened;
}

thread_local bool holds_queue = false;
std::atomic<int> submissions;
std::atomic<int> unlocked_submissions;
enum class Fault { none, lost, idle, refuses_pipelines } fault;

VkResult watched_submit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence) {
  ++submissions;
  unlocked_submissions += holds_queue ? 0 : 1;
  if (fault == Fault::lost) return VK_ERROR_DEVICE_LOST;
  return vkQueueSubmit(queue, fault == Fault::idle ? 0 : count, work, fence);
}

VkResult refuse_pipeline(VkDevice /*device*/, VkPipelineCache /*cache*/, uint32_t /*count*/,
                         const VkComputePipelineCreateInfo* /*info*/, const VkAllocationCallbacks* /*allocator*/,
                         VkPipeline* /*pipeline*/) {
  return VK_ERROR_UNKNOWN;
}

PFN_vkVoidFunction device_lookup(VkDevice device, const char* name) {
  if (name == std::string_view("vkQueueSubmit")) return reinterpret_cast<PFN_vkVoidFunction>(watched_submit);
  if (name == std::string_view("vkCreateComputePipelines") && fault == Fault::refuses_pipelines)
    return reinterpret_cast<PFN_vkVoidFunction>(refuse_pipeline);
  return vkGetDeviceProcAddr(device, name);
}

PFN_vkVoidFunction instance_lookup(VkInstance instance, const char* name) {
  if (name == std::string_view("vkGetDeviceProcAddr")) return reinterpret_cast<PFN_vkVoidFunction>(device_lookup);
  return vkGetInstanceProcAddr(instance, name);
}

divscale_vulkan_device watched_device(Fault wanted = Fault::none) {
  fault = wanted;
  submissions = unlocked_submissions = 0;
  const auto with_queue = [](void* /*user*/, void (*submit)(void*), void* work) {
    const std::lock_guard lock(gpu().queue_mutex);
    holds_queue = true;
    submit(work);
    holds_queue = false;
  };
  return {instance_lookup,    gpu().instance, Gpu::api_version, gpu().physical, gpu().device,
          &gpu().create_info, gpu().queue,    gpu().family,     with_queue};
}

constexpr divscale_vulkan_scope compute_only{.stages = 1U << DIVSCALE_STAGE_COMPUTE, .threads = 2};

const std::string& whole_profile() {
  static const std::string text = VulkanProbe(watched_device(), "", compute_only).wait().text();
  return text;
}

TEST(Runner, UsesTheQueueOnlyUnderTheCallersLock) {
  std::unique_lock held(gpu().queue_mutex);
  VulkanProbe probe(watched_device(), "", compute_only);
  EXPECT_EQ(probe.profile().status(), DIVSCALE_INCOMPLETE_PROFILE);
  EXPECT_FALSE(probe.is_done());
  held.unlock();
  while (probe.progress().done == 0 && !probe.is_done()) std::this_thread::yield();
  probe.cancel();
  EXPECT_EQ(probe.wait().status(), DIVSCALE_INCOMPLETE_PROFILE);
  EXPECT_GT(submissions, 0);
  EXPECT_EQ(unlocked_submissions, 0);
}

// Lavapipe offers RoundingModeRTE, so there are two kinds of compute shader, and one thread takes them in turn.
TEST(Runner, ResumesAfterACancelToTheSameProfile) {
  const std::string& whole = whole_profile();
  VulkanProbe first(watched_device(), "", {.stages = compute_only.stages, .threads = 1});
  const uint32_t total = first.progress().total;
  for (uint32_t done = 0; first.profile().text().find("\nf32/") == std::string::npos && !first.is_done();) {
    EXPECT_LE(std::exchange(done, first.progress().done), first.progress().done);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  first.cancel();
  const Profile part = first.wait();
  ASSERT_EQ(part.status(), DIVSCALE_INCOMPLETE_PROFILE);
  EXPECT_EQ(first.error(), "the probe was cancelled");

  const VulkanProbe second(watched_device(), part.text(), compute_only);
  EXPECT_GT(second.progress().done, total / 4);
  EXPECT_EQ(second.wait().text(), whole);
  EXPECT_EQ(second.progress().done, total);
  EXPECT_EQ(second.progress().total, total);
}

TEST(Runner, IsDoneAtOnceWithAWholeProfile) {
  const std::string& whole = whole_profile();
  const VulkanProbe probe(watched_device(), whole, compute_only);
  EXPECT_TRUE(probe.is_done());
  EXPECT_EQ(probe.wait().status(), DIVSCALE_OK);
  EXPECT_EQ(probe.wait().text(), whole);
  EXPECT_EQ(submissions, 0);
  EXPECT_TRUE(probe.wait().describe().starts_with("Device: llvmpipe"));
  // The device was opened without doubles, but the fast level needs to know this of it.
  EXPECT_NE(probe.wait().describe().find("At f64 it offers SignedZeroInfNanPreserve"), std::string::npos);
  EXPECT_NE(probe.wait().describe().find("At f32 it offers SignedZeroInfNanPreserve"), std::string::npos);
}

TEST(Runner, StartsAfreshFromWhatIsNotThisDevicesProfile) {
  for (const std::string& stored : {whole_profile().substr(0, 900), divscale::Probe("other").profile().text()}) {
    const VulkanProbe probe(watched_device(Fault::lost), stored, compute_only);
    EXPECT_EQ(probe.wait().text().find("\nf32/"), std::string::npos);
    EXPECT_GT(submissions, 0);
  }
}

TEST(Runner, MeasuresOnlyWhatTheEnabledFeaturesAllow) {
  const std::string& whole = whole_profile();
  VkDeviceCreateInfo plain = gpu().create_info;
  plain.pEnabledFeatures = nullptr;
  divscale_vulkan_device device = watched_device(Fault::lost);
  EXPECT_EQ(VulkanProbe(device, whole).wait().status(), DIVSCALE_DEVICE_ERROR);
  device.create_info = &plain;
  EXPECT_EQ(VulkanProbe(device, whole).wait().status(), DIVSCALE_OK);

  plain.enabledExtensionCount = 0;
  EXPECT_NE(VulkanProbe(device).wait().describe().find("At f32 it offers no float controls"), std::string::npos);
}

TEST(Runner, TellsABrokenRunFromAWrongDevice) {
  for (const auto& [wanted, status, message] : {std::tuple{Fault::lost, DIVSCALE_DEVICE_ERROR, "the device was lost"},
                                                {Fault::idle, DIVSCALE_BROKEN_JOB, "the device did not run"}}) {
    const VulkanProbe probe(watched_device(wanted), "", compute_only);
    const Profile profile = probe.wait();
    EXPECT_EQ(profile.status(), status);
    EXPECT_TRUE(probe.error().starts_with(message)) << probe.error();
    EXPECT_EQ(Profile::load(profile.text()).status(), DIVSCALE_INCOMPLETE_PROFILE);
  }
  const Profile refused = VulkanProbe(watched_device(Fault::refuses_pipelines), "", compute_only).wait();
  EXPECT_EQ(refused.status(), DIVSCALE_OK);
  EXPECT_EQ(refused.text().find("\nf32/"), std::string::npos);
}

TEST(Runner, NamesAWrongArgument) {
  const auto error_after = [](auto change, divscale_vulkan_scope scope = {}) {
    divscale_vulkan_device device = watched_device();
    change(device);
    const VulkanProbe probe(device, "", scope);
    EXPECT_EQ(probe.wait().status(), DIVSCALE_INVALID_ARGUMENT);
    return std::string(probe.error());
  };
  EXPECT_EQ(error_after([](auto& device) { device.create_info = nullptr; }), "create_info is null");
  EXPECT_TRUE(error_after([](auto& device) { device.queue_family = 99; }).starts_with("queue_family"));
  EXPECT_TRUE(error_after([](auto& device) {
                device.api_version = VK_API_VERSION_1_0;
              }).starts_with("a probe needs Vulkan 1.1"));
  EXPECT_TRUE(error_after([](auto& /*device*/) {}, {.widths = 8}).starts_with("the scope"));
}

}  // namespace
