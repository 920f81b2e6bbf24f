#include "gpu.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "fail.h"

namespace {

constexpr const char* float_controls = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
constexpr float queue_priority = 1;
constexpr VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
constexpr VkRect2D area{{0, 0}, {Gpu::side, Gpu::side}};

void check(VkResult result) {
  if (result < VK_SUCCESS) fail("a Vulkan call failed with " + std::to_string(result));
}

template <typename Item, typename Function, typename... Arguments>
std::vector<Item> list(Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  return items;
}

// The Vulkan objects of one picture, which are destroyed with it.
class Frame {
 public:
  explicit Frame(Gpu& gpu) : gpu_(gpu), device_(gpu.device) {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() {
    std::for_each(destroyers_.rbegin(), destroyers_.rend(), [](const auto& destroy) { destroy(); });
  }

  void create_target() {
    image_ = create(vkCreateImage, vkDestroyImage,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                     .imageType = VK_IMAGE_TYPE_2D,
                     .format = format,
                     .extent = {Gpu::side, Gpu::side, 1},
                     .mipLevels = 1,
                     .arrayLayers = 1,
                     .samples = VK_SAMPLE_COUNT_1_BIT,
                     .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, image_, &needs);
    check(vkBindImageMemory(device_, image_, allocate(needs, 0), 0));
    VkImageView view = create(vkCreateImageView, vkDestroyImageView,
                              {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                               .image = image_,
                               .viewType = VK_IMAGE_VIEW_TYPE_2D,
                               .format = format,
                               .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});

    const VkAttachmentDescription attachment{.format = format,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkAttachmentReference colour{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &colour};
    const VkSubpassDependency then_copy{0,
                                        VK_SUBPASS_EXTERNAL,
                                        VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                        VK_PIPELINE_STAGE_TRANSFER_BIT,
                                        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                        VK_ACCESS_TRANSFER_READ_BIT};
    pass_ = create(vkCreateRenderPass, vkDestroyRenderPass,
                   {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass, 1, &then_copy});
    framebuffer_ =
        create(vkCreateFramebuffer, vkDestroyFramebuffer,
               {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass_, 1, &view, Gpu::side, Gpu::side, 1});
  }

  void bind(std::span<const float> memory) {
    const auto [buffer, floats] = create_buffer(memory.size(), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    std::copy(memory.begin(), memory.end(), floats);
    const VkDescriptorSetLayoutBinding binding{0, storage, 1, VK_SHADER_STAGE_ALL_GRAPHICS};
    VkDescriptorSetLayout set_layout =
        create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
               {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &binding});
    layout_ = create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                     {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout});
    const VkDescriptorPoolSize size{storage, 1};
    VkDescriptorPool pool = create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                   {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
    const VkDescriptorSetAllocateInfo wanted{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                             &set_layout};
    check(vkAllocateDescriptorSets(device_, &wanted, &set_));
    const VkDescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, 0, 0, 1, storage, nullptr, &whole};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }

  void compile(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment) {
    const std::array stages = {create_stage(vertex, VK_SHADER_STAGE_VERTEX_BIT),
                               create_stage(fragment, VK_SHADER_STAGE_FRAGMENT_BIT)};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, Gpu::side, Gpu::side, 0, 1};
    const VkPipelineViewportStateCreateInfo view{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &area};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState all_channels{.colorWriteMask = 15};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &all_channels};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &view,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blend,
                                            .layout = layout_,
                                            .renderPass = pass_};
    check(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
    destroyers_.emplace_back([this] { vkDestroyPipeline(device_, pipeline_, nullptr); });
  }

  std::vector<float> draw() {
    constexpr size_t count = size_t{4} * Gpu::side * Gpu::side;
    const auto [buffer, floats] = create_buffer(count, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    VkCommandBuffer commands = record(buffer);
    VkFence fence = create(vkCreateFence, vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    const VkSubmitInfo work{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    {
      const std::lock_guard lock(gpu_.queue_mutex);
      check(vkQueueSubmit(gpu_.queue, 1, &work, fence));
    }
    check(vkWaitForFences(device_, 1, &fence, VK_TRUE, UINT64_MAX));
    return {floats, floats + count};
  }

 private:
  template <typename Info, typename Handle, typename Destroy>
  Handle create(VkResult(VKAPI_PTR* function)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                Destroy destroy, const Info& info) {
    Handle handle{};
    check(function(device_, &info, nullptr, &handle));
    destroyers_.emplace_back([=, this] { destroy(device_, handle, nullptr); });
    return handle;
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu_.physical, &memory);
    uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1) == 0 || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
      ++type;
    return create(vkAllocateMemory, vkFreeMemory, {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
  }

  std::pair<VkBuffer, float*> create_buffer(size_t count, VkBufferUsageFlags usage) {
    VkBuffer buffer =
        create(vkCreateBuffer, vkDestroyBuffer, {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, 4 * count, usage});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    void* mapped = nullptr;
    check(vkBindBufferMemory(device_, buffer, memory, 0));
    check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return {buffer, static_cast<float*>(mapped)};
  }

  VkPipelineShaderStageCreateInfo create_stage(std::span<const uint32_t> words, VkShaderStageFlagBits stage) {
    VkShaderModule code =
        create(vkCreateShaderModule, vkDestroyShaderModule,
               {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, words.size_bytes(), words.data()});
    return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, code, "main"};
  }

  VkCommandBuffer record(VkBuffer picture) {
    VkCommandPool pool = create(vkCreateCommandPool, vkDestroyCommandPool,
                                {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, gpu_.family});
    const VkCommandBufferAllocateInfo wanted{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                             VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkClearValue black{};
    const VkRenderPassBeginInfo pass{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass_, framebuffer_, area, 1, &black};
    const VkBufferImageCopy whole{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                  .imageExtent = {Gpu::side, Gpu::side, 1}};
    const VkMemoryBarrier for_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                   VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands{};
    check(vkAllocateCommandBuffers(device_, &wanted, &commands));
    check(vkBeginCommandBuffer(commands, &begin));
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &set_, 0, nullptr);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
    vkCmdCopyImageToBuffer(commands, image_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, picture, 1, &whole);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &for_host, 0,
                         nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands));
    return commands;
  }

  Gpu& gpu_;
  VkDevice device_;
  std::vector<std::function<void()>> destroyers_;
  VkImage image_{};
  VkRenderPass pass_{};
  VkFramebuffer framebuffer_{};
  VkPipelineLayout layout_{};
  VkDescriptorSet set_{};
  VkPipeline pipeline_{};
};

}  // namespace

Gpu::Gpu() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = api_version};
  const VkInstanceCreateInfo instance_info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
  check(vkCreateInstance(&instance_info, nullptr, &instance));
  const auto devices = list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance);
  if (devices.empty()) fail("there is no Vulkan device");
  physical = devices.front();
  const auto families = list<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical);
  while ((families.at(family).queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) ++family;

  // A probe needs these two features to measure vertex and fragment shaders.
  VkPhysicalDeviceFeatures offered{};
  vkGetPhysicalDeviceFeatures(physical, &offered);
  features.vertexPipelineStoresAndAtomics = offered.vertexPipelineStoresAndAtomics;
  features.fragmentStoresAndAtomics = offered.fragmentStoresAndAtomics;
  queue_info = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &queue_priority};
  create_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                 .queueCreateInfoCount = 1,
                 .pQueueCreateInfos = &queue_info,
                 .pEnabledFeatures = &features};

  // From Vulkan 1.2 on, float controls need no extension.
  for (const auto& extension : list<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr)) {
    if (std::strcmp(extension.extensionName, float_controls) != 0) continue;
    create_info.enabledExtensionCount = 1;
    create_info.ppEnabledExtensionNames = &float_controls;
    VkPhysicalDeviceFloatControlsProperties controls{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &controls};
    vkGetPhysicalDeviceProperties2(physical, &properties);
    keeps_zeros_and_nans = controls.shaderSignedZeroInfNanPreserveFloat32 != VK_FALSE;
  }
  check(vkCreateDevice(physical, &create_info, nullptr, &device));
  vkGetDeviceQueue(device, family, 0, &queue);
}

Gpu::~Gpu() {
  vkDestroyDevice(device, nullptr);
  vkDestroyInstance(instance, nullptr);
}

std::vector<float> Gpu::draw(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment,
                             std::span<const float> memory) {
  Frame frame(*this);
  frame.create_target();
  frame.bind(memory);
  frame.compile(vertex, fragment);
  return frame.draw();
}
