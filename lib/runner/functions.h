// The Vulkan functions that the probe calls, from the caller's own loader.
#pragma once

#include "divscale/divscale_vulkan.h"

namespace divscale::runner {

// clang-format off
#define DIVSCALE_INSTANCE_FUNCTIONS(X) \
  X(EnumerateDeviceExtensionProperties) X(GetDeviceProcAddr) X(GetPhysicalDeviceMemoryProperties) \
  X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties)

#define DIVSCALE_DEVICE_FUNCTIONS(X) \
  X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer) X(BindBufferMemory) \
  X(CmdBeginRenderPass) X(CmdBindDescriptorSets) X(CmdBindPipeline) X(CmdDispatch) X(CmdDraw) X(CmdEndRenderPass) \
  X(CmdPipelineBarrier) X(CreateBuffer) X(CreateCommandPool) X(CreateComputePipelines) X(CreateDescriptorPool) \
  X(CreateDescriptorSetLayout) X(CreateFence) X(CreateFramebuffer) X(CreateGraphicsPipelines) \
  X(CreatePipelineLayout) X(CreateRenderPass) X(CreateShaderModule) X(DestroyBuffer) X(DestroyCommandPool) \
  X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) X(DestroyFence) X(DestroyFramebuffer) X(DestroyPipeline) \
  X(DestroyPipelineLayout) X(DestroyRenderPass) X(DestroyShaderModule) X(EndCommandBuffer) X(FreeMemory) \
  X(GetBufferMemoryRequirements) X(MapMemory) X(QueueSubmit) X(UpdateDescriptorSets) X(WaitForFences)
// clang-format on

// NOLINTBEGIN(readability-identifier-naming): Vulkan's names.
struct Functions {
#define DIVSCALE_DECLARE(name) PFN_vk##name name = nullptr;
  DIVSCALE_INSTANCE_FUNCTIONS(DIVSCALE_DECLARE)
  DIVSCALE_DEVICE_FUNCTIONS(DIVSCALE_DECLARE)
  DIVSCALE_DECLARE(CmdDrawMeshTasksEXT)  // null without its extension
#undef DIVSCALE_DECLARE

  // Returns the name of a function that the loader lacks, or null.
  const char* load(const divscale_vulkan_device& device) {
    const char* missing = nullptr;
    const auto find = [&]<typename Function>(Function& function, auto lookup, auto owner, const char* name) {
      function = reinterpret_cast<Function>(lookup(owner, name));
      if (function == nullptr) missing = name;
    };
#define DIVSCALE_FIND(name) find(name, device.get_instance_proc_addr, device.instance, "vk" #name);
    DIVSCALE_INSTANCE_FUNCTIONS(DIVSCALE_FIND)
#undef DIVSCALE_FIND
    if (missing != nullptr) return missing;
#define DIVSCALE_FIND(name) find(name, GetDeviceProcAddr, device.device, "vk" #name);
    DIVSCALE_DEVICE_FUNCTIONS(DIVSCALE_FIND)
#undef DIVSCALE_FIND
    CmdDrawMeshTasksEXT =
        reinterpret_cast<PFN_vkCmdDrawMeshTasksEXT>(GetDeviceProcAddr(device.device, "vkCmdDrawMeshTasksEXT"));
    return missing;
  }
};
// NOLINTEND(readability-identifier-naming)

// A structure of the given type, with all its other fields zero.
template <typename Structure>
Structure blank(VkStructureType type) {
  Structure structure{};
  structure.sType = type;
  return structure;
}

}  // namespace divscale::runner
