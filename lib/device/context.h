// The Vulkan objects behind device.h.
#pragma once

#include <mutex>
#include <vulkan/vulkan_raii.hpp>

#include "device/device.h"

namespace divscale::device {

// The loader, an instance and its physical devices, of which there is at least one.
class Instance {
 public:
  Instance(bool validate, uint32_t api_version);

  const std::vector<vk::raii::PhysicalDevice>& devices() const { return devices_; }
  const vk::raii::PhysicalDevice& select(const std::string& selector) const;

  VkInstance handle() const { return *instance_; }
  PFN_vkGetInstanceProcAddr lookup() const { return loader_.getDispatcher()->vkGetInstanceProcAddr; }

  // Drivers may complain from any thread.
  void record_complaint(const char* message);
  void throw_complaints();

 private:
  std::mutex mutex_;
  std::string complaints_;
  vk::raii::Context loader_;
  vk::raii::Instance instance_{nullptr};
  vk::raii::DebugUtilsMessengerEXT messenger_{nullptr};
  std::vector<vk::raii::PhysicalDevice> devices_;
};

inline constexpr vk::QueueFlags computes_and_draws = vk::QueueFlagBits::eCompute | vk::QueueFlagBits::eGraphics;
std::optional<uint32_t> family_with(const vk::raii::PhysicalDevice& physical, vk::QueueFlags wanted);

Info describe(const vk::raii::PhysicalDevice& physical);
bool has_extension(const std::vector<vk::ExtensionProperties>& offered, std::string_view name);

// All that a logical device is created with. It points into itself, so it stays where it is.
struct DeviceRequest {
  DeviceRequest(const vk::raii::PhysicalDevice& physical, const Info& info, uint32_t api_version);
  DeviceRequest(const DeviceRequest&) = delete;
  DeviceRequest& operator=(const DeviceRequest&) = delete;

  std::vector<const char*> extensions;
  vk::PhysicalDeviceFeatures features;
  vk::PhysicalDeviceShaderFloat16Int8Features float16;
  vk::PhysicalDeviceMaintenance4Features maintenance4;
  vk::PhysicalDeviceMeshShaderFeaturesEXT mesh;
  float priority = 1;
  vk::DeviceQueueCreateInfo queue;
  vk::DeviceCreateInfo create;
};

// A logical device with one queue, and the layout that all kernels share.
struct Context {
  explicit Context(const Settings& settings);

  Instance instance;
  const vk::raii::PhysicalDevice& physical;
  Info info;
  uint32_t api_version;  // that was asked for and that the device has
  DeviceRequest request;
  vk::raii::Device device{nullptr};
  vk::raii::Queue queue{nullptr};
  vk::raii::CommandPool command_pool{nullptr};
  vk::raii::DescriptorSetLayout set_layout{nullptr};
  vk::raii::PipelineLayout pipeline_layout{nullptr};
  vk::raii::QueryPool timestamps{nullptr};
  uint64_t timestamp_mask = 0;  // 0 where the queue has no clock
  double seconds_per_tick = 0;
};

struct KernelState {
  std::shared_ptr<Context> context;
  vk::raii::RenderPass render_pass{nullptr};  // these three for a drawing
  vk::raii::Framebuffer framebuffer{nullptr};
  vk::Rect2D area;
  bool has_mesh = false;
  uint32_t vertices_per_lane = 1;
  vk::raii::Pipeline pipeline{nullptr};
};

// Turns Vulkan's exceptions into an Error that says what was being done.
template <class Action>
auto attempt(const std::string& doing, const Action& action) {
  try {
    return action();
  } catch (const vk::DeviceLostError&) {
    throw Lost("the device was lost while " + doing + "; the driver crashed, or its watchdog ended the work");
  } catch (const vk::SystemError& error) {
    throw Error("Vulkan failed while " + doing + " (" + error.what() + ")");
  }
}

}  // namespace divscale::device
