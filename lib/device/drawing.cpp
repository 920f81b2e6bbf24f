// Graphics pipelines, which run a vertex or a fragment shader for what it stores.
#include "device/context.h"

namespace divscale::device {

Kernel Device::compile(const Drawing& drawing) {
  for (const auto spirv : {drawing.vertex, drawing.fragment})
    if (const auto missing = missing_feature(spirv)) throw Error(info().name + " lacks " + *missing);
  return attempt("compiling a drawing", [&] {
    const vk::raii::Device& device = context_->device;
    const auto vertex = device.createShaderModule({{}, drawing.vertex.size_bytes(), drawing.vertex.data()});
    const auto fragment = device.createShaderModule({{}, drawing.fragment.size_bytes(), drawing.fragment.data()});
    context_->instance.throw_complaints();

    auto kernel = std::make_shared<KernelState>();
    kernel->context = context_;
    kernel->area.extent = vk::Extent2D(drawing.width, drawing.height);
    const vk::SubpassDescription subpass;
    kernel->render_pass = device.createRenderPass({{}, {}, subpass});
    kernel->framebuffer = device.createFramebuffer({{}, *kernel->render_pass, {}, drawing.width, drawing.height, 1});

    using Stage = vk::PipelineShaderStageCreateInfo;
    const std::array stages = {Stage({}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"),
                               Stage({}, vk::ShaderStageFlagBits::eFragment, *fragment, "main")};
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo assembly({}, vk::PrimitiveTopology::eTriangleList);
    const vk::Viewport viewport(0, 0, static_cast<float>(drawing.width), static_cast<float>(drawing.height), 0, 1);
    const vk::PipelineViewportStateCreateInfo view({}, viewport, kernel->area);
    vk::PipelineRasterizationStateCreateInfo rasterization;
    rasterization.lineWidth = 1;
    const vk::PipelineMultisampleStateCreateInfo samples;
    vk::GraphicsPipelineCreateInfo create({}, stages, &input, &assembly, nullptr, &view, &rasterization, &samples);
    create.layout = *context_->pipeline_layout;
    create.renderPass = *kernel->render_pass;
    kernel->pipeline = device.createGraphicsPipeline(nullptr, create);
    context_->instance.throw_complaints();
    return kernel;
  });
}

}  // namespace divscale::device
