// Stands for the Vulkan code that an emulator already has.
#pragma once

#include <vulkan/vulkan.h>

#include <mutex>
#include <span>
#include <vector>

// The first device. A failure ends the program.
struct Gpu {
  static constexpr uint32_t api_version = VK_API_VERSION_1_1;
  static constexpr uint32_t side = 256;  // of the picture, in pixels

  Gpu();
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  // Draws one triangle, with `memory` as a storage buffer. Gives four floats for each pixel.
  std::vector<float> draw(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment,
                          std::span<const float> memory);

  VkInstance instance{};
  VkPhysicalDevice physical{};
  VkDevice device{};
  VkQueue queue{};
  uint32_t family = 0;
  std::mutex queue_mutex;
  bool keeps_zeros_and_nans = false;  // a shader may declare SignedZeroInfNanPreserve

  // What the device was created with.
  VkPhysicalDeviceFeatures features{};
  VkDeviceQueueCreateInfo queue_info{};
  VkDeviceCreateInfo create_info{};
};
