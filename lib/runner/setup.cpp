#include "runner/setup.h"

#include <algorithm>

namespace divscale::runner {
namespace {

struct Enabled {
  VkPhysicalDeviceFeatures core{};
  bool halves = false;
  bool task = false;
  bool mesh = false;
};

Enabled features_in(const VkDeviceCreateInfo& info) {
  Enabled enabled;
  if (info.pEnabledFeatures != nullptr) enabled.core = *info.pEnabledFeatures;
  for (const void* link = info.pNext; link != nullptr; link = static_cast<const VkBaseInStructure*>(link)->pNext) {
    switch (static_cast<const VkBaseInStructure*>(link)->sType) {
      case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2:
        enabled.core = static_cast<const VkPhysicalDeviceFeatures2*>(link)->features;
        break;
      case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES:
        enabled.halves = static_cast<const VkPhysicalDeviceVulkan12Features*>(link)->shaderFloat16 != VK_FALSE;
        break;
      case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES:
        enabled.halves = static_cast<const VkPhysicalDeviceShaderFloat16Int8Features*>(link)->shaderFloat16 != VK_FALSE;
        break;
      case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT:
        enabled.task = static_cast<const VkPhysicalDeviceMeshShaderFeaturesEXT*>(link)->taskShader != VK_FALSE;
        enabled.mesh = static_cast<const VkPhysicalDeviceMeshShaderFeaturesEXT*>(link)->meshShader != VK_FALSE;
        break;
      default: break;
    }
  }
  return enabled;
}

bool is_enabled(const VkDeviceCreateInfo& info, std::string_view extension) {
  const std::span names(info.ppEnabledExtensionNames, info.enabledExtensionCount);
  return std::find(names.begin(), names.end(), extension) != names.end();
}

// A probe's shaders store their results, which the graphics stages may do only with a feature.
bool can_draw(divscale_stage stage, const Enabled& enabled) {
  const VkPhysicalDeviceFeatures& core = enabled.core;
  switch (stage) {
    case DIVSCALE_STAGE_VERTEX: return core.vertexPipelineStoresAndAtomics != VK_FALSE;
    case DIVSCALE_STAGE_FRAGMENT: return core.fragmentStoresAndAtomics != VK_FALSE;
    case DIVSCALE_STAGE_GEOMETRY: return can_draw(DIVSCALE_STAGE_VERTEX, enabled) && core.geometryShader != VK_FALSE;
    case DIVSCALE_STAGE_TASK: return enabled.task && enabled.mesh;
    case DIVSCALE_STAGE_MESH: return enabled.mesh;
    default: return can_draw(DIVSCALE_STAGE_VERTEX, enabled) && core.tessellationShader != VK_FALSE;
  }
}

template <typename Properties>
Properties query(const divscale_vulkan_device& device, const Functions& vk, VkStructureType type) {
  auto wanted = blank<Properties>(type);
  auto all = blank<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
  all.pNext = &wanted;
  vk.GetPhysicalDeviceProperties2(device.physical_device, &all);
  return wanted;
}

bool is_offered(const divscale_vulkan_device& device, const Functions& vk, std::string_view extension) {
  uint32_t count = 0;
  vk.EnumerateDeviceExtensionProperties(device.physical_device, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> all(count);
  vk.EnumerateDeviceExtensionProperties(device.physical_device, nullptr, &count, all.data());
  return std::any_of(all.begin(), all.end(), [&](const auto& offered) { return offered.extensionName == extension; });
}

std::string name_of(const divscale_vulkan_device& device, const Functions& vk, const VkPhysicalDeviceProperties& own) {
  const std::string name = own.deviceName + std::string(", ");
  if (!is_offered(device, vk, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME))
    return name + "driver " + std::to_string(own.driverVersion);
  const auto driver =
      query<VkPhysicalDeviceDriverProperties>(device, vk, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
  return name + driver.driverName + ' ' + driver.driverInfo;
}

// Two devices may share a pipelineCacheUUID, so the device's own is needed too.
std::string numbers_of(const divscale_vulkan_device& device, const Functions& vk,
                       const VkPhysicalDeviceProperties& own) {
  const auto ids = query<VkPhysicalDeviceIDProperties>(device, vk, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
  std::string text;
  for (const uint32_t number : {own.vendorID, own.deviceID, own.driverVersion}) text += ' ' + std::to_string(number);
  for (const std::span uuid :
       {std::span(ids.deviceUUID), std::span(ids.driverUUID), std::span(own.pipelineCacheUUID)}) {
    for (const uint8_t byte : uuid) text += ' ' + std::to_string(byte);
  }
  return text;
}

unsigned controls_of(VkBool32 preserve, VkBool32 flush, VkBool32 specials, VkBool32 nearest) {
  const auto bit = [](VkBool32 offered, divscale_control control) {
    return offered != VK_FALSE ? static_cast<unsigned>(control) : 0U;
  };
  return bit(preserve, DIVSCALE_CONTROL_DENORM_PRESERVE) | bit(flush, DIVSCALE_CONTROL_DENORM_FLUSH) |
         bit(specials, DIVSCALE_CONTROL_SIGNED_ZERO_INF_NAN_PRESERVE) | bit(nearest, DIVSCALE_CONTROL_ROUNDING_RTE);
}

void add_widths(Probe& probe, unsigned measured, const VkPhysicalDeviceFloatControlsProperties& p) {
  const auto add = [&](unsigned width, unsigned controls) {
    ((measured | 32) & width) != 0 ? probe.add_width(width, controls) : probe.add_controls(width, controls);
  };
  add(16, controls_of(p.shaderDenormPreserveFloat16, p.shaderDenormFlushToZeroFloat16,
                      p.shaderSignedZeroInfNanPreserveFloat16, p.shaderRoundingModeRTEFloat16));
  add(32, controls_of(p.shaderDenormPreserveFloat32, p.shaderDenormFlushToZeroFloat32,
                      p.shaderSignedZeroInfNanPreserveFloat32, p.shaderRoundingModeRTEFloat32));
  add(64, controls_of(p.shaderDenormPreserveFloat64, p.shaderDenormFlushToZeroFloat64,
                      p.shaderSignedZeroInfNanPreserveFloat64, p.shaderRoundingModeRTEFloat64));
}

VkQueueFlags abilities_of_queue(const divscale_vulkan_device& device, const Functions& vk) {
  uint32_t count = 0;
  vk.GetPhysicalDeviceQueueFamilyProperties(device.physical_device, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vk.GetPhysicalDeviceQueueFamilyProperties(device.physical_device, &count, families.data());
  return device.queue_family < count ? families[device.queue_family].queueFlags : 0;
}

}  // namespace

Expected<Probe> probe_for(const divscale_vulkan_device& device, const Functions& vk, const divscale_vulkan_scope& scope,
                          std::string_view stored) {
  VkPhysicalDeviceProperties own{};
  vk.GetPhysicalDeviceProperties(device.physical_device, &own);
  const uint32_t version = std::min(device.api_version, own.apiVersion);
  if (version < VK_API_VERSION_1_1)
    return Failure{DIVSCALE_INVALID_ARGUMENT, "a probe needs Vulkan 1.1, in api_version and in the device"};
  const VkQueueFlags abilities = abilities_of_queue(device, vk);
  if ((abilities & VK_QUEUE_COMPUTE_BIT) == 0)
    return Failure{DIVSCALE_INVALID_ARGUMENT, "queue_family is no family of queues that can compute"};

  const std::string name = name_of(device, vk, own);
  const std::string identity = name + numbers_of(device, vk, own);
  Probe probe(identity.c_str());
  probe.set_name(name.c_str()).resume(Profile::load(stored, identity.c_str()));

  const Enabled enabled = features_in(*device.create_info);
  for (int number = DIVSCALE_STAGE_VERTEX; number <= DIVSCALE_STAGE_MESH; ++number) {
    const auto stage = static_cast<divscale_stage>(number);
    const bool is_wanted = scope.stages == 0 || (scope.stages >> number & 1) != 0;
    const bool has_command = stage < DIVSCALE_STAGE_TASK || vk.CmdDrawMeshTasksEXT != nullptr;
    if (is_wanted && has_command && (abilities & VK_QUEUE_GRAPHICS_BIT) != 0 && can_draw(stage, enabled))
      probe.add_stage(stage);
  }

  VkPhysicalDeviceFloatControlsProperties controls{};
  if (version >= VK_API_VERSION_1_2 || is_enabled(*device.create_info, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME)) {
    controls = query<decltype(controls)>(device, vk, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);
    // divscale_independence has Vulkan's numbers.
    probe.set_independence(static_cast<divscale_independence>(controls.denormBehaviorIndependence),
                           static_cast<divscale_independence>(controls.roundingModeIndependence));
  }
  const unsigned widths = (enabled.halves ? 16U : 0U) | (enabled.core.shaderFloat64 != VK_FALSE ? 64U : 0U);
  add_widths(probe, scope.widths == 0 ? widths : widths & scope.widths, controls);
  if (probe.status() != DIVSCALE_OK) return Failure{probe.status(), "the probe could not be set up"};
  return probe;
}

}  // namespace divscale::runner
