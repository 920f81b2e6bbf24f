// A libvulkan.so that forwards to the real loader, but for the fault that DIVSCALE_FAULT names: "lost" loses the device
// at the first submission, "plain" hides every optional feature and extension, and "twins" lists the device twice.
#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <cstdlib>
#include <string_view>

namespace {

PFN_vkGetDeviceProcAddr real_device_lookup = nullptr;
PFN_vkEnumeratePhysicalDevices real_enumerate = nullptr;

bool has_fault(std::string_view fault) {
  const char* chosen = std::getenv("DIVSCALE_FAULT");
  return chosen != nullptr && chosen == fault;
}

VkResult lose_device(VkQueue /*queue*/, uint32_t /*count*/, const VkSubmitInfo* /*submits*/, VkFence /*fence*/) {
  return VK_ERROR_DEVICE_LOST;
}

void offer_no_features(VkPhysicalDevice /*device*/, VkPhysicalDeviceFeatures* features) { *features = {}; }

VkResult offer_no_extensions(VkPhysicalDevice /*device*/, const char* /*layer*/, uint32_t* count,
                             VkExtensionProperties* /*extensions*/) {
  *count = 0;
  return VK_SUCCESS;
}

VkResult list_twins(VkInstance instance, uint32_t* count, VkPhysicalDevice* devices) {
  uint32_t one = 1;
  const VkResult result = real_enumerate(instance, &one, devices);
  *count = 2;
  if (devices != nullptr) devices[1] = devices[0];
  return result;
}

PFN_vkVoidFunction device_lookup(VkDevice device, const char* name) {
  if (has_fault("lost") && name == std::string_view("vkQueueSubmit"))
    return reinterpret_cast<PFN_vkVoidFunction>(lose_device);
  if (name == std::string_view("vkGetDeviceProcAddr")) return reinterpret_cast<PFN_vkVoidFunction>(device_lookup);
  return real_device_lookup(device, name);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): Vulkan's name.
extern "C" __attribute__((visibility("default"))) PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance,
                                                                                           const char* name) {
  static const auto real_lookup =
      reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(dlopen("libvulkan.so.1", RTLD_NOW), "vkGetInstanceProcAddr"));
  const std::string_view wanted = name;
  if (has_fault("plain") && wanted == "vkGetPhysicalDeviceFeatures")
    return reinterpret_cast<PFN_vkVoidFunction>(offer_no_features);
  if (has_fault("plain") && wanted == "vkEnumerateDeviceExtensionProperties")
    return reinterpret_cast<PFN_vkVoidFunction>(offer_no_extensions);
  if (has_fault("twins") && wanted == "vkEnumeratePhysicalDevices") {
    real_enumerate = reinterpret_cast<PFN_vkEnumeratePhysicalDevices>(real_lookup(instance, name));
    return reinterpret_cast<PFN_vkVoidFunction>(list_twins);
  }
  if (wanted != "vkGetDeviceProcAddr") return real_lookup(instance, name);
  real_device_lookup = reinterpret_cast<PFN_vkGetDeviceProcAddr>(real_lookup(instance, name));
  return reinterpret_cast<PFN_vkVoidFunction>(device_lookup);
}
