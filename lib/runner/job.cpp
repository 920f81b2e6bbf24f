#include "runner/job.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string>

namespace divscale::runner {
namespace {

// The Vulkan objects of one job, which are destroyed with it. After a call has failed, no further one is made.
class Run {
 public:
  Run(const divscale_vulkan_device& device, const Functions& vk, const divscale_job& job)
      : owner_(device), device_(device.device), vk_(vk), job_(job) {
    destroyers_.reserve(most_objects);
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    std::for_each(destroyers_.rbegin(), destroyers_.rend(), [](const auto& destroy) { destroy(); });
  }

  VkResult result() const { return result_; }
  Failure failure() const {
    const std::string number = " (VkResult " + std::to_string(result_) + ')';
    if (result_ == VK_ERROR_DEVICE_LOST) {
      return {DIVSCALE_DEVICE_ERROR,
              "the device was lost while running a probe's shader; the driver crashed, or its watchdog ended the work"};
    }
    return {DIVSCALE_DEVICE_ERROR, "Vulkan failed while " + (doing_ + number)};
  }

  void create_layout() {
    doing_ = "creating a probe's layout";
    std::array<VkDescriptorSetLayoutBinding, 2> bindings{};
    for (uint32_t i = 0; i < bindings.size(); ++i) bindings[i] = {i, storage, 1, VK_SHADER_STAGE_ALL, nullptr};
    auto set = blank<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    set.bindingCount = bindings.size();
    set.pBindings = bindings.data();
    set_layout_ = create(vk_.CreateDescriptorSetLayout, vk_.DestroyDescriptorSetLayout, set);
    auto layout = blank<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
    layout.setLayoutCount = 1;
    layout.pSetLayouts = &set_layout_;
    layout_ = create(vk_.CreatePipelineLayout, vk_.DestroyPipelineLayout, layout);
    if (draws()) create_framebuffer();
  }

  void create_pipeline() {
    doing_ = "compiling a probe's shader";
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (const auto& [words, stage] : {std::pair{job_.compute, VK_SHADER_STAGE_COMPUTE_BIT},
                                       {job_.vertex, VK_SHADER_STAGE_VERTEX_BIT},
                                       {job_.tessellation_control, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
                                       {job_.tessellation_evaluation, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
                                       {job_.geometry, VK_SHADER_STAGE_GEOMETRY_BIT},
                                       {job_.task, VK_SHADER_STAGE_TASK_BIT_EXT},
                                       {job_.mesh, VK_SHADER_STAGE_MESH_BIT_EXT},
                                       {job_.fragment, VK_SHADER_STAGE_FRAGMENT_BIT}}) {
      if (words.count != 0) stages.push_back(create_stage(words, stage));
    }
    if (draws()) return create_graphics_pipeline(stages);
    auto info = blank<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
    info.stage = stages.front();
    info.layout = layout_;
    call(vk_.CreateComputePipelines, device_, VkPipelineCache{}, 1U, &info, nullptr, &pipeline_);
    own(vk_.DestroyPipeline, pipeline_);
  }

  void create_buffers() {
    doing_ = "allocating a probe's buffers";
    const Buffer input = create_buffer(job_.input.count);
    output_ = create_buffer(job_.output_count);
    const VkDescriptorPoolSize size{storage, 2};
    auto pool = blank<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
    pool.maxSets = pool.poolSizeCount = 1;
    pool.pPoolSizes = &size;
    auto wanted = blank<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
    wanted.descriptorPool = create(vk_.CreateDescriptorPool, vk_.DestroyDescriptorPool, pool);
    wanted.descriptorSetCount = 1;
    wanted.pSetLayouts = &set_layout_;
    if (!call(vk_.AllocateDescriptorSets, device_, &wanted, &set_)) return;

    std::copy_n(job_.input.data, job_.input.count, input.words);
    std::fill_n(output_.words, job_.output_count, 0);
    auto write = blank<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
    write.dstSet = set_;
    write.descriptorCount = 1;
    write.descriptorType = storage;
    for (const Buffer& buffer : {input, output_}) {
      const VkDescriptorBufferInfo whole{buffer.handle, 0, VK_WHOLE_SIZE};
      write.pBufferInfo = &whole;
      vk_.UpdateDescriptorSets(device_, 1, &write, 0, nullptr);
      ++write.dstBinding;
    }
  }

  // The queue is locked only for the submission, so the game's own frames go on while this waits.
  void execute(std::mutex& queue_mutex) {
    if (result_ != VK_SUCCESS) return;
    doing_ = "running a probe's shader";
    record();
    fence_ = create(vk_.CreateFence, vk_.DestroyFence, blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO));
    const auto submit = [](void* self) { static_cast<Run*>(self)->submit(); };
    {
      const std::lock_guard lock(queue_mutex);
      owner_.with_queue != nullptr ? owner_.with_queue(owner_.user, submit, this) : submit(this);
    }
    call(vk_.WaitForFences, device_, 1U, &fence_, VK_TRUE, UINT64_MAX);
  }

  std::vector<uint32_t> output() const { return {output_.words, output_.words + job_.output_count}; }

 private:
  static constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  static constexpr size_t most_objects = 20;

  struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    uint32_t* words = nullptr;
  };

  bool draws() const { return job_.compute.count == 0; }

  template <typename Function, typename... Arguments>
  bool call(Function function, Arguments... arguments) {
    if (result_ == VK_SUCCESS) result_ = function(arguments...);
    return result_ == VK_SUCCESS;
  }

  template <typename Destroy, typename Handle>
  void own(Destroy destroy, Handle handle) {
    if (result_ == VK_SUCCESS) destroyers_.emplace_back([=, this] { destroy(device_, handle, nullptr); });
  }

  template <typename Info, typename Handle, typename Destroy>
  Handle create(VkResult(VKAPI_PTR* function)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                Destroy destroy, const Info& info) {
    Handle handle{};
    call(function, device_, &info, nullptr, &handle);
    own(destroy, handle);
    return handle;
  }

  void create_framebuffer() {
    const VkSubpassDescription subpass{};
    auto pass = blank<VkRenderPassCreateInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO);
    pass.subpassCount = 1;
    pass.pSubpasses = &subpass;
    auto frame = blank<VkFramebufferCreateInfo>(VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO);
    frame.renderPass = render_pass_ = create(vk_.CreateRenderPass, vk_.DestroyRenderPass, pass);
    frame.width = job_.width;
    frame.height = job_.height;
    frame.layers = 1;
    framebuffer_ = create(vk_.CreateFramebuffer, vk_.DestroyFramebuffer, frame);
  }

  VkPipelineShaderStageCreateInfo create_stage(divscale_words words, VkShaderStageFlagBits which) {
    auto code = blank<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    code.codeSize = words.count * sizeof(uint32_t);
    code.pCode = words.data;
    auto stage = blank<VkPipelineShaderStageCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO);
    stage.stage = which;
    stage.module = create(vk_.CreateShaderModule, vk_.DestroyShaderModule, code);
    stage.pName = "main";
    return stage;
  }

  void create_graphics_pipeline(const std::vector<VkPipelineShaderStageCreateInfo>& stages) {
    const bool has_patches = job_.tessellation_control.count != 0;
    const auto input =
        blank<VkPipelineVertexInputStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
    auto assembly =
        blank<VkPipelineInputAssemblyStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
    assembly.topology = has_patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    auto patches =
        blank<VkPipelineTessellationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO);
    patches.patchControlPoints = 3;
    const VkViewport viewport{0, 0, static_cast<float>(job_.width), static_cast<float>(job_.height), 0, 1};
    const VkRect2D scissor = area();
    auto view = blank<VkPipelineViewportStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO);
    view.viewportCount = view.scissorCount = 1;
    view.pViewports = &viewport;
    view.pScissors = &scissor;
    auto rasterization =
        blank<VkPipelineRasterizationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
    rasterization.lineWidth = 1;
    auto samples =
        blank<VkPipelineMultisampleStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
    samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;

    auto info = blank<VkGraphicsPipelineCreateInfo>(VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO);
    info.stageCount = static_cast<uint32_t>(stages.size());
    info.pStages = stages.data();
    if (job_.mesh.count == 0) {
      info.pVertexInputState = &input;
      info.pInputAssemblyState = &assembly;
    }
    if (has_patches) info.pTessellationState = &patches;
    info.pViewportState = &view;
    info.pRasterizationState = &rasterization;
    info.pMultisampleState = &samples;
    info.layout = layout_;
    info.renderPass = render_pass_;
    call(vk_.CreateGraphicsPipelines, device_, VkPipelineCache{}, 1U, &info, nullptr, &pipeline_);
    own(vk_.DestroyPipeline, pipeline_);
  }

  VkRect2D area() const { return {{0, 0}, {job_.width, job_.height}}; }

  // Every device has coherent memory for a buffer. The host reads it far faster where it is cached too.
  uint32_t memory_type_among(uint32_t allowed) const {
    VkPhysicalDeviceMemoryProperties memory{};
    vk_.GetPhysicalDeviceMemoryProperties(owner_.physical_device, &memory);
    constexpr VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    for (const VkMemoryPropertyFlags wanted : {coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, coherent}) {
      for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((allowed >> type & 1) != 0 && (memory.memoryTypes[type].propertyFlags & wanted) == wanted) return type;
      }
    }
    return 0;
  }

  Buffer create_buffer(size_t word_count) {
    auto info = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = word_count * sizeof(uint32_t);
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    Buffer buffer{create(vk_.CreateBuffer, vk_.DestroyBuffer, info)};
    if (result_ != VK_SUCCESS) return buffer;
    VkMemoryRequirements needs{};
    vk_.GetBufferMemoryRequirements(device_, buffer.handle, &needs);
    auto wanted = blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    wanted.allocationSize = needs.size;
    wanted.memoryTypeIndex = memory_type_among(needs.memoryTypeBits);
    VkDeviceMemory memory = create(vk_.AllocateMemory, vk_.FreeMemory, wanted);
    void* mapped = nullptr;
    call(vk_.BindBufferMemory, device_, buffer.handle, memory, 0U);
    call(vk_.MapMemory, device_, memory, 0U, VK_WHOLE_SIZE, 0U, &mapped);
    buffer.words = static_cast<uint32_t*>(mapped);
    return buffer;
  }

  void record() {
    auto pool = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool.queueFamilyIndex = owner_.queue_family;
    auto wanted = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    wanted.commandPool = create(vk_.CreateCommandPool, vk_.DestroyCommandPool, pool);
    wanted.commandBufferCount = 1;
    call(vk_.AllocateCommandBuffers, device_, &wanted, &commands_);
    const auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    if (!call(vk_.BeginCommandBuffer, commands_, &begin)) return;

    const VkPipelineBindPoint point = draws() ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vk_.CmdBindPipeline(commands_, point, pipeline_);
    vk_.CmdBindDescriptorSets(commands_, point, layout_, 0, 1, &set_, 0, nullptr);
    draws() ? record_drawing() : vk_.CmdDispatch(commands_, job_.work_count, 1, 1);
    auto barrier = blank<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    barrier.srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT;
    barrier.dstAccessMask = VK_ACCESS_HOST_READ_BIT;
    vk_.CmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                           nullptr, 0, nullptr);
    call(vk_.EndCommandBuffer, commands_);
  }

  void record_drawing() {
    auto begin = blank<VkRenderPassBeginInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO);
    begin.renderPass = render_pass_;
    begin.framebuffer = framebuffer_;
    begin.renderArea = area();
    vk_.CmdBeginRenderPass(commands_, &begin, VK_SUBPASS_CONTENTS_INLINE);
    if (job_.mesh.count != 0) {
      vk_.CmdDrawMeshTasksEXT(commands_, job_.work_count, 1, 1);
    } else {
      vk_.CmdDraw(commands_, job_.work_count, 1, 0, 0);
    }
    vk_.CmdEndRenderPass(commands_);
  }

  void submit() {
    auto info = blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    info.commandBufferCount = 1;
    info.pCommandBuffers = &commands_;
    call(vk_.QueueSubmit, owner_.queue, 1U, &info, fence_);
  }

  const divscale_vulkan_device& owner_;
  VkDevice device_;
  const Functions& vk_;
  const divscale_job& job_;
  VkResult result_ = VK_SUCCESS;
  const char* doing_ = "";
  std::vector<std::function<void()>> destroyers_;

  VkDescriptorSetLayout set_layout_{};
  VkPipelineLayout layout_{};
  VkRenderPass render_pass_{};
  VkFramebuffer framebuffer_{};
  VkPipeline pipeline_{};
  Buffer output_;
  VkDescriptorSet set_{};
  VkCommandBuffer commands_{};
  VkFence fence_{};
};

// These may pass, so they say nothing about the shader.
bool is_lack_of_resources(VkResult result) {
  return result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY ||
         result == VK_ERROR_DEVICE_LOST;
}

}  // namespace

Expected<std::vector<uint32_t>> JobRunner::run(const divscale_job& job) {
  Run run(device_, vk_, job);
  run.create_layout();
  if (run.result() != VK_SUCCESS) return run.failure();
  run.create_pipeline();
  if (is_lack_of_resources(run.result())) return run.failure();
  if (run.result() != VK_SUCCESS) return std::vector<uint32_t>();
  run.create_buffers();
  run.execute(queue_mutex_);
  if (run.result() != VK_SUCCESS) return run.failure();
  return run.output();
}

}  // namespace divscale::runner
