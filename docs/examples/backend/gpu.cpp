#include "gpu.h"

#define VULKAN_HPP_NO_EXCEPTIONS
#define VULKAN_HPP_ASSERT_ON_RESULT(holds) require(holds, "a Vulkan call failed")
#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace {
void require(bool holds, const char* message) {
  if (holds) return;
  std::cerr << message << '\n';
  std::exit(1);
}
}  // namespace

#include <vulkan/vulkan.hpp>

struct Gpu::State {
  vk::UniqueInstance instance;
  vk::PhysicalDevice physical;
  uint32_t family = 0;
  vk::UniqueDevice device;
  bool has_float_controls = false;

  struct Buffer {
    vk::UniqueDeviceMemory memory;
    vk::UniqueBuffer buffer;
    uint32_t* words = nullptr;
  };

  Buffer mapped_buffer(size_t count) const {
    Buffer made;
    made.buffer = device->createBufferUnique({{}, 4 * count, vk::BufferUsageFlagBits::eStorageBuffer}).value;
    const vk::MemoryRequirements needs = device->getBufferMemoryRequirements(*made.buffer);
    const vk::PhysicalDeviceMemoryProperties memory = physical.getMemoryProperties();
    uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1) == 0 ||
           !(memory.memoryTypes[type].propertyFlags & vk::MemoryPropertyFlagBits::eHostCoherent))
      ++type;
    made.memory = device->allocateMemoryUnique({needs.size, type}).value;
    std::ignore = device->bindBufferMemory(*made.buffer, *made.memory, 0);
    made.words = static_cast<uint32_t*>(device->mapMemory(*made.memory, 0, VK_WHOLE_SIZE).value);
    return made;
  }
};

Gpu::Gpu() : state_(std::make_shared<State>()) {
  auto& [instance, physical, family, device, has_float_controls] = *state_;
  const vk::ApplicationInfo application("backend", 1, nullptr, 0, VK_API_VERSION_1_1);
  instance = vk::createInstanceUnique({{}, &application}).value;
  const std::vector<vk::PhysicalDevice> all = instance->enumeratePhysicalDevices().value;
  require(!all.empty(), "there is no Vulkan device");
  physical = all.front();
  while (!(physical.getQueueFamilyProperties().at(family).queueFlags & vk::QueueFlagBits::eCompute)) ++family;
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue({}, family, 1, &priority);
  // From Vulkan 1.2 on, float controls need no extension.
  const char* const float_controls = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
  for (const vk::ExtensionProperties& extension : physical.enumerateDeviceExtensionProperties().value)
    has_float_controls |= std::string_view(extension.extensionName.data()) == float_controls;
  std::vector<const char*> extensions;
  if (has_float_controls) extensions.push_back(float_controls);
  device = physical.createDeviceUnique({{}, queue, {}, extensions}).value;
}

bool Gpu::keeps_zeros_and_nans() const {
  using Controls = vk::PhysicalDeviceFloatControlsProperties;
  if (!state_->has_float_controls) return false;
  const auto chain = state_->physical.getProperties2<vk::PhysicalDeviceProperties2, Controls>();
  return chain.get<Controls>().shaderSignedZeroInfNanPreserveFloat32 != VK_FALSE;
}

std::string Gpu::identity() const {
  // Two devices may share a pipelineCacheUUID, so the device's own is needed too.
  const auto chain = state_->physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceIDProperties>();
  const vk::PhysicalDeviceProperties& own = chain.get<vk::PhysicalDeviceProperties2>().properties;
  const auto& ids = chain.get<vk::PhysicalDeviceIDProperties>();
  std::string text;
  for (const uint32_t number : {own.vendorID, own.deviceID, own.driverVersion}) text += std::to_string(number) + ' ';
  for (const auto& uuid : {ids.deviceUUID, ids.driverUUID, own.pipelineCacheUUID}) {
    for (const uint8_t byte : uuid) text += std::to_string(byte) + ' ';
  }
  return text;
}

std::vector<uint32_t> Gpu::dispatch(std::span<const uint32_t> shader, std::span<const uint32_t> input,
                                    size_t output_count, uint32_t workgroups) const {
  constexpr auto storage = vk::DescriptorType::eStorageBuffer;
  constexpr auto compute = vk::ShaderStageFlagBits::eCompute;
  const vk::Device device = *state_->device;
  const State::Buffer in = state_->mapped_buffer(input.size());
  const State::Buffer out = state_->mapped_buffer(output_count);
  std::copy(input.begin(), input.end(), in.words);

  const std::array<vk::DescriptorSetLayoutBinding, 2> bindings{{{0, storage, 1, compute}, {1, storage, 1, compute}}};
  const auto set_layout = device.createDescriptorSetLayoutUnique({{}, bindings}).value;
  const auto layout = device.createPipelineLayoutUnique({{}, *set_layout}).value;
  const auto code = device.createShaderModuleUnique({{}, shader.size_bytes(), shader.data()}).value;
  const auto pipeline = device.createComputePipelineUnique({}, {{}, {{}, compute, *code, "main"}, *layout}).value;

  const vk::DescriptorPoolSize size(storage, 2);
  const auto descriptors = device.createDescriptorPoolUnique({{}, 1, size}).value;
  const vk::DescriptorSet set = device.allocateDescriptorSets({*descriptors, *set_layout}).value.front();
  const std::array<vk::DescriptorBufferInfo, 2> buffers{
      {{*in.buffer, 0, VK_WHOLE_SIZE}, {*out.buffer, 0, VK_WHOLE_SIZE}}};
  device.updateDescriptorSets(vk::WriteDescriptorSet(set, 0, 0, storage, {}, buffers), {});

  const auto pool = device.createCommandPoolUnique({{}, state_->family}).value;
  const vk::CommandBuffer commands = device.allocateCommandBuffers({*pool, {}, 1}).value.front();
  std::ignore = commands.begin(vk::CommandBufferBeginInfo());
  commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline);
  commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout, 0, set, {});
  commands.dispatch(workgroups, 1, 1);
  commands.pipelineBarrier(vk::PipelineStageFlagBits::eComputeShader, vk::PipelineStageFlagBits::eHost, {},
                           vk::MemoryBarrier(vk::AccessFlagBits::eShaderWrite, vk::AccessFlagBits::eHostRead), {}, {});
  std::ignore = commands.end();
  std::ignore = device.getQueue(state_->family, 0).submit(vk::SubmitInfo({}, {}, commands));
  std::ignore = device.waitIdle();
  return {out.words, out.words + output_count};
}
