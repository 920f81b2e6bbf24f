// Pipelines, buffers and dispatches.
#include <algorithm>
#include <chrono>
#include <cstring>
#include <functional>
#include <spirv/unified1/spirv.hpp11>

#include "device/context.h"

namespace divscale::device {

struct Allocation {
  vk::raii::DeviceMemory memory{nullptr};
  vk::raii::Buffer buffer{nullptr};
  vk::DeviceSize size = 0;
};

struct BuffersState {
  std::shared_ptr<Context> context;
  Allocation operands;
  Allocation results;
  vk::raii::DescriptorPool pool{nullptr};
  vk::raii::DescriptorSet set{nullptr};
};

namespace {

using Memory = vk::MemoryPropertyFlagBits;
using Stage = vk::PipelineStageFlagBits;
constexpr size_t header_words = 5;
constexpr vk::MemoryPropertyFlags staging_memory = Memory::eHostVisible | Memory::eHostCoherent;

Allocation allocate(const Context& context, vk::DeviceSize size, vk::MemoryPropertyFlags required,
                    vk::MemoryPropertyFlags preferred = {}) {
  using Usage = vk::BufferUsageFlagBits;
  Allocation allocation;
  allocation.size = size;
  allocation.buffer =
      context.device.createBuffer({{}, size, Usage::eStorageBuffer | Usage::eTransferSrc | Usage::eTransferDst});
  const auto needs = allocation.buffer.getMemoryRequirements();
  const auto memory = context.physical.getMemoryProperties();
  for (const auto wanted : {required | preferred, required}) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((needs.memoryTypeBits >> type & 1) == 0 || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
        continue;
      allocation.memory = context.device.allocateMemory({needs.size, type});
      allocation.buffer.bindMemory(*allocation.memory, 0);
      return allocation;
    }
  }
  throw Error("the device has no memory for a storage buffer");
}

// Runs the commands to their end, with their writes visible to the host and to all later commands.
void submit(Context& context, const std::function<void(const vk::raii::CommandBuffer&)>& record) {
  using Access = vk::AccessFlagBits;
  const auto buffers = context.device.allocateCommandBuffers({*context.command_pool, {}, 1});
  const vk::raii::CommandBuffer& commands = buffers.front();
  commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  record(commands);
  const vk::MemoryBarrier barrier(Access::eMemoryWrite, Access::eMemoryRead | Access::eMemoryWrite | Access::eHostRead);
  commands.pipelineBarrier(Stage::eAllCommands, Stage::eAllCommands | Stage::eHost, {}, barrier, {}, {});
  commands.end();
  context.instance.throw_complaints();
  context.queue.submit(vk::SubmitInfo({}, {}, *commands));
  context.queue.waitIdle();
  context.instance.throw_complaints();
}

void bind_descriptors(const Context& context, BuffersState& buffers) {
  const vk::DescriptorPoolSize size(vk::DescriptorType::eStorageBuffer, 2);
  buffers.pool = context.device.createDescriptorPool({vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 1, size});
  buffers.set = std::move(context.device.allocateDescriptorSets({*buffers.pool, *context.set_layout}).front());
  const vk::DescriptorBufferInfo operands(*buffers.operands.buffer, 0, VK_WHOLE_SIZE);
  const vk::DescriptorBufferInfo results(*buffers.results.buffer, 0, VK_WHOLE_SIZE);
  context.device.updateDescriptorSets({vk::WriteDescriptorSet(*buffers.set, 0, 0, size.type, {}, operands),
                                       vk::WriteDescriptorSet(*buffers.set, 1, 0, size.type, {}, results)},
                                      {});
}

std::optional<std::string> missing_capability(const Info& info, spv::Capability capability) {
  if (capability == spv::Capability::Float16 && !info.float16) return "shaderFloat16";
  if (capability == spv::Capability::Float64 && !info.float64) return "shaderFloat64";
  if (capability == spv::Capability::Int16 && !info.int16) return "shaderInt16";
  if (capability == spv::Capability::Int64 && !info.int64) return "shaderInt64";
  return std::nullopt;
}

std::optional<std::string> missing_mode(const Info& info, spv::ExecutionMode mode, uint32_t width) {
  if (width > 64) return std::nullopt;
  if (mode == spv::ExecutionMode::RoundingModeRTE && !info.controls_at(width).rounding_rte)
    return "shaderRoundingModeRTEFloat" + std::to_string(width);
  if (mode == spv::ExecutionMode::SignedZeroInfNanPreserve && !info.controls_at(width).signed_zero_inf_nan_preserve)
    return "shaderSignedZeroInfNanPreserveFloat" + std::to_string(width);
  if (mode == spv::ExecutionMode::DenormPreserve && !info.controls_at(width).denorm_preserve)
    return "shaderDenormPreserveFloat" + std::to_string(width);
  if (mode == spv::ExecutionMode::DenormFlushToZero && !info.controls_at(width).denorm_flush)
    return "shaderDenormFlushToZeroFloat" + std::to_string(width);
  return std::nullopt;
}

}  // namespace

Device::Device(const Settings& settings)
    : context_(attempt("opening the device", [&] { return std::make_shared<Context>(settings); })) {}

const Info& Device::info() const { return context_->info; }

std::optional<std::string> Device::missing_feature(std::span<const uint32_t> spirv) const {
  if (spirv.size() <= header_words || spirv[0] != spv::MagicNumber) throw Error("the shader is not a SPIR-V module");
  const uint32_t minor = spirv[1] >> 8 & 0xff;
  if (minor > 6) return "SPIR-V 1." + std::to_string(minor);
  const uint32_t always_taken = info().mesh ? 4 : 3;  // mesh shaders come with VK_KHR_spirv_1_4
  if (const uint32_t needed = minor == 6 ? 3 : 2;
      minor > always_taken && VK_API_VERSION_MINOR(context_->api_version) < needed) {
    return "Vulkan 1." + std::to_string(needed) + ", which SPIR-V 1." + std::to_string(minor) + " needs";
  }
  for (size_t at = header_words; at < spirv.size();) {
    const size_t length = spirv[at] >> spv::WordCountShift;
    if (length == 0 || length > spirv.size() - at) throw Error("the shader is truncated");
    const auto opcode = static_cast<spv::Op>(spirv[at] & spv::OpCodeMask);
    std::optional<std::string> missing;
    if (opcode == spv::Op::OpCapability && length == 2)
      missing = missing_capability(info(), static_cast<spv::Capability>(spirv[at + 1]));
    if (opcode == spv::Op::OpExecutionMode && length == 4)
      missing = missing_mode(info(), static_cast<spv::ExecutionMode>(spirv[at + 2]), spirv[at + 3]);
    if (missing) return missing;
    at += length;
  }
  return std::nullopt;
}

Kernel Device::compile(std::span<const uint32_t> spirv, const KernelSettings& settings) {
  if (const auto missing = missing_feature(spirv)) throw Error(info().name + " lacks " + *missing);
  return attempt("compiling a shader", [&] {
    const auto module = context_->device.createShaderModule({{}, spirv.size_bytes(), spirv.data()});
    context_->instance.throw_complaints();  // before an invalid module can crash the driver

    const uint32_t constant = settings.constant.value_or(0);
    const vk::SpecializationMapEntry entry(0, 0, sizeof constant);
    const vk::SpecializationInfo specialization(1, &entry, sizeof constant, &constant);
    const vk::PipelineShaderStageCreateInfo stage({}, vk::ShaderStageFlagBits::eCompute, *module,
                                                  settings.entry_point.c_str(),
                                                  settings.constant ? &specialization : nullptr);
    auto kernel = std::make_shared<KernelState>();
    kernel->context = context_;
    kernel->pipeline = context_->device.createComputePipeline(nullptr, {{}, stage, *context_->pipeline_layout});
    context_->instance.throw_complaints();
    return kernel;
  });
}

Buffers Device::upload(std::span<const uint64_t> operands, size_t result_count, uint64_t initial_result) {
  if (operands.empty() || result_count == 0) throw Error("a buffer cannot be empty");
  return attempt("uploading operands", [&] {
    auto buffers = std::make_shared<BuffersState>();
    buffers->context = context_;
    buffers->operands = allocate(*context_, operands.size_bytes(), {}, Memory::eDeviceLocal);
    buffers->results = allocate(*context_, result_count * sizeof(uint64_t), {}, Memory::eDeviceLocal);
    bind_descriptors(*context_, *buffers);

    const vk::DeviceSize split = buffers->operands.size;
    const Allocation staging = allocate(*context_, split + buffers->results.size, staging_memory);
    auto* mapped = static_cast<uint64_t*>(staging.memory.mapMemory(0, VK_WHOLE_SIZE));
    std::fill_n(std::copy(operands.begin(), operands.end(), mapped), result_count, initial_result);
    submit(*context_, [&](const vk::raii::CommandBuffer& commands) {
      commands.copyBuffer(*staging.buffer, *buffers->operands.buffer, vk::BufferCopy(0, 0, split));
      commands.copyBuffer(*staging.buffer, *buffers->results.buffer, vk::BufferCopy(split, 0, buffers->results.size));
    });
    return buffers;
  });
}

std::vector<uint64_t> Device::download(const Buffers& buffers) {
  return attempt("reading results", [&] {
    const Allocation staging = allocate(*context_, buffers->results.size, staging_memory, Memory::eHostCached);
    submit(*context_, [&](const vk::raii::CommandBuffer& commands) {
      commands.copyBuffer(*buffers->results.buffer, *staging.buffer, vk::BufferCopy(0, 0, staging.size));
    });
    const auto* mapped = static_cast<const uint64_t*>(staging.memory.mapMemory(0, VK_WHOLE_SIZE));
    return std::vector(mapped, mapped + staging.size / sizeof(uint64_t));
  });
}

double Device::dispatch(const Kernel& kernel, const Buffers& buffers, uint32_t workgroups, const PushConstants& push) {
  return attempt("running a shader", [&] {
    Context& context = *context_;
    const bool has_clock = context.timestamp_mask != 0;
    const auto start = std::chrono::steady_clock::now();
    submit(context, [&](const vk::raii::CommandBuffer& commands) {
      const bool draws = static_cast<bool>(*kernel->render_pass);
      const auto point = draws ? vk::PipelineBindPoint::eGraphics : vk::PipelineBindPoint::eCompute;
      commands.bindPipeline(point, *kernel->pipeline);
      commands.bindDescriptorSets(point, *context.pipeline_layout, 0, *buffers->set, {});
      commands.pushConstants<uint32_t>(*context.pipeline_layout, vk::ShaderStageFlagBits::eAll, 0, push);
      if (has_clock) {
        commands.resetQueryPool(*context.timestamps, 0, 2);
        commands.writeTimestamp(Stage::eTopOfPipe, *context.timestamps, 0);
      }
      if (draws) {
        commands.beginRenderPass({*kernel->render_pass, *kernel->framebuffer, kernel->area}, {});
        kernel->has_mesh ? commands.drawMeshTasksEXT(workgroups, 1, 1) : commands.draw(workgroups, 1, 0, 0);
        commands.endRenderPass();
      } else {
        commands.dispatch(workgroups, 1, 1);
      }
      if (has_clock) commands.writeTimestamp(Stage::eBottomOfPipe, *context.timestamps, 1);
    });
    if (!has_clock) return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    const auto flags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
    const auto ticks = context.timestamps.getResult<std::array<uint64_t, 2>>(0, 2, sizeof(uint64_t), flags).second;
    return static_cast<double>((ticks[1] - ticks[0]) & context.timestamp_mask) * context.seconds_per_tick;
  });
}

std::vector<uint64_t> Device::run(const Kernel& kernel, std::span<const uint64_t> operands) {
  constexpr size_t most_lanes = size_t{1} << 20;  // within every device's limits on workgroups and buffers
  const size_t total = operands.size() / operands_per_lane;
  std::vector<uint64_t> results;
  for (size_t first = 0; first < total; first += most_lanes) {
    const size_t lanes = std::min(most_lanes, total - first);
    const size_t workgroups = (lanes + workgroup_size - 1) / workgroup_size;
    std::vector<uint64_t> padded(workgroups * workgroup_size * operands_per_lane);
    std::copy_n(&operands[first * operands_per_lane], lanes * operands_per_lane, padded.begin());
    const Buffers buffers = upload(padded, workgroups * workgroup_size * results_per_lane);
    // A drawing's last vertex must be in a whole triangle.
    const size_t vertices = workgroups * workgroup_size * kernel->vertices_per_lane + 2;
    dispatch(kernel, buffers, static_cast<uint32_t>(*kernel->render_pass && !kernel->has_mesh ? vertices : workgroups));
    std::copy_n(download(buffers).begin(), lanes * results_per_lane, std::back_inserter(results));
  }
  return results;
}

}  // namespace divscale::device
