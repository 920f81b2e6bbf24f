// Graphics pipelines, which run the shader of one stage for what it stores.
#include "device/context.h"

namespace divscale::device {

Kernel Device::compile(const Drawing& drawing) {
  using Stage = vk::ShaderStageFlagBits;
  constexpr std::array by_stage = {
      Stage::eCompute,  Stage::eVertex,  Stage::eFragment, Stage::eTessellationControl, Stage::eTessellationEvaluation,
      Stage::eGeometry, Stage::eTaskEXT, Stage::eMeshEXT};
  const auto has = [&](divscale_stage stage) { return !drawing.shaders.at(stage).empty(); };
  for (const auto spirv : drawing.shaders) {
    if (const auto missing = spirv.empty() ? std::nullopt : missing_feature(spirv))
      throw Error(info().name + " lacks " + *missing);
  }
  return attempt("compiling a drawing", [&] {
    const vk::raii::Device& device = context_->device;
    std::vector<vk::raii::ShaderModule> modules;
    std::vector<vk::PipelineShaderStageCreateInfo> stages;
    for (size_t i = 0; i < by_stage.size(); ++i) {
      if (drawing.shaders[i].empty()) continue;
      modules.push_back(device.createShaderModule({{}, drawing.shaders[i].size_bytes(), drawing.shaders[i].data()}));
      stages.emplace_back(vk::PipelineShaderStageCreateFlags(), by_stage[i], *modules.back(), "main");
    }
    context_->instance.throw_complaints();

    auto kernel = std::make_shared<KernelState>();
    kernel->context = context_;
    kernel->area.extent = vk::Extent2D(drawing.width, drawing.height);
    const vk::SubpassDescription subpass;
    kernel->render_pass = device.createRenderPass({{}, {}, subpass});
    kernel->framebuffer = device.createFramebuffer({{}, *kernel->render_pass, {}, drawing.width, drawing.height, 1});

    const bool has_patches = has(DIVSCALE_STAGE_TESSELLATION_CONTROL);
    kernel->has_mesh = has(DIVSCALE_STAGE_MESH);
    if (has_patches || has(DIVSCALE_STAGE_GEOMETRY)) kernel->vertices_per_lane = 3;
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo assembly(
        {}, has_patches ? vk::PrimitiveTopology::ePatchList : vk::PrimitiveTopology::eTriangleList);
    const vk::PipelineTessellationStateCreateInfo patches({}, 3);
    const vk::Viewport viewport(0, 0, static_cast<float>(drawing.width), static_cast<float>(drawing.height), 0, 1);
    const vk::PipelineViewportStateCreateInfo view({}, viewport, kernel->area);
    vk::PipelineRasterizationStateCreateInfo rasterization;
    rasterization.lineWidth = 1;
    const vk::PipelineMultisampleStateCreateInfo samples;
    vk::GraphicsPipelineCreateInfo create({}, stages, &input, &assembly, has_patches ? &patches : nullptr, &view,
                                          &rasterization, &samples);
    create.layout = *context_->pipeline_layout;
    create.renderPass = *kernel->render_pass;
    kernel->pipeline = device.createGraphicsPipeline(nullptr, create);
    context_->instance.throw_complaints();
    return kernel;
  });
}

}  // namespace divscale::device
