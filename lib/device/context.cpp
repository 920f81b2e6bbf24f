// Opens a logical device with the features that it offers, and no others.
#include "device/context.h"

#include <utility>

namespace divscale::device {
namespace {

uint32_t compute_family(const vk::raii::PhysicalDevice& physical) {
  for (const vk::QueueFlags wanted : {computes_and_draws, vk::QueueFlags(vk::QueueFlagBits::eCompute)})
    if (const std::optional<uint32_t> family = family_with(physical, wanted)) return *family;
  throw Error("the device has no compute queue");
}

// Asking for no more than 1.1 lets the validation layer prove that the built-in shaders use no more.
uint32_t wanted_version(const Settings& settings) {
  return settings.any_spirv ? VK_API_VERSION_1_3 : VK_API_VERSION_1_1;
}

}  // namespace

DeviceRequest::DeviceRequest(const vk::raii::PhysicalDevice& physical, const Info& info, uint32_t api_version) {
  const auto offered = physical.enumerateDeviceExtensionProperties();
  for (const char* name : {VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME,
                           VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME, "VK_KHR_portability_subset"})
    if (has_extension(offered, name)) extensions.push_back(name);
  if (info.mesh)
    extensions.insert(extensions.end(), {VK_KHR_SPIRV_1_4_EXTENSION_NAME, VK_EXT_MESH_SHADER_EXTENSION_NAME});

  features.shaderFloat64 = info.float64;
  features.shaderInt16 = info.int16;
  features.shaderInt64 = info.int64;
  features.vertexPipelineStoresAndAtomics = info.vertex_stores;
  features.fragmentStoresAndAtomics = info.fragment_stores;
  features.tessellationShader = info.tessellation;
  features.geometryShader = info.geometry;
  float16.shaderFloat16 = VK_TRUE;
  // Every 1.3 device has it, and SPIR-V 1.6 gives a workgroup's size by LocalSizeId.
  maintenance4.maintenance4 = VK_TRUE;
  mesh.meshShader = VK_TRUE;
  mesh.taskShader = info.task;

  queue = vk::DeviceQueueCreateInfo({}, compute_family(physical), 1, &priority);
  create = vk::DeviceCreateInfo({}, queue, {}, extensions, &features);
  void* chain = nullptr;
  if (info.float16) float16.pNext = std::exchange(chain, &float16);
  if (api_version >= VK_API_VERSION_1_3) maintenance4.pNext = std::exchange(chain, &maintenance4);
  if (info.mesh) mesh.pNext = std::exchange(chain, &mesh);
  create.pNext = chain;
}

Context::Context(const Settings& settings)
    : instance(settings.validate, wanted_version(settings)),
      physical(instance.select(settings.selector)),
      info(describe(physical)),
      api_version(std::min(wanted_version(settings), physical.getProperties().apiVersion)),
      request(physical, info, api_version) {
  const auto properties = physical.getProperties();
  if (properties.apiVersion < VK_API_VERSION_1_1)
    throw Error(info.name + " offers Vulkan " + info.api_version + ", and 1.1 is needed");

  const uint32_t family = request.queue.queueFamilyIndex;
  device = physical.createDevice(request.create);
  queue = device.getQueue(family, 0);
  command_pool = device.createCommandPool({vk::CommandPoolCreateFlagBits::eTransient, family});

  const auto stage = vk::ShaderStageFlagBits::eAll;
  const std::array bindings = {vk::DescriptorSetLayoutBinding(0, vk::DescriptorType::eStorageBuffer, 1, stage),
                               vk::DescriptorSetLayoutBinding(1, vk::DescriptorType::eStorageBuffer, 1, stage)};
  set_layout = device.createDescriptorSetLayout({{}, bindings});
  const vk::PushConstantRange push(stage, 0, sizeof(PushConstants));
  pipeline_layout = device.createPipelineLayout({{}, *set_layout, push});

  if (const uint32_t bits = physical.getQueueFamilyProperties()[family].timestampValidBits; bits != 0) {
    timestamps = device.createQueryPool({{}, vk::QueryType::eTimestamp, 2});
    timestamp_mask = ~uint64_t{0} >> (64 - bits);
    seconds_per_tick = properties.limits.timestampPeriod * 1e-9;
  }
  instance.throw_complaints();
}

}  // namespace divscale::device
