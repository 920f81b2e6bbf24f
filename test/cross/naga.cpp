#include <wgpu.h>

#include <utility>

#include "device/device.h"
#include "translators.h"

namespace divscale::judge {
namespace {

template <typename Handle>
auto owned(Handle* handle, void (*release)(Handle*)) {
  return std::unique_ptr<Handle, void (*)(Handle*)>(handle, release);
}

std::string first_error;

void throw_any_error() {
  if (!first_error.empty()) throw std::runtime_error(std::exchange(first_error, ""));
}

// It lives until the program ends. wgpu-native calls back at once.
WGPUDevice open_device() {
  WGPUInstanceExtras extras{};
  extras.chain.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
  extras.backends = WGPUInstanceBackend_Vulkan;
  WGPUInstanceDescriptor vulkan_only{};
  vulkan_only.nextInChain = &extras.chain;
  WGPUInstance instance = wgpuCreateInstance(&vulkan_only);
  std::vector<WGPUAdapter> adapters(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
  wgpuInstanceEnumerateAdapters(instance, nullptr, adapters.data());

  const std::array features = {static_cast<WGPUFeatureName>(WGPUNativeFeature_ShaderF64),
                               static_cast<WGPUFeatureName>(WGPUNativeFeature_ShaderInt64)};
  WGPUDeviceDescriptor wanted{};
  wanted.requiredFeatureCount = features.size();
  wanted.requiredFeatures = features.data();
  wanted.uncapturedErrorCallbackInfo.callback = [](auto, auto, WGPUStringView message, auto, auto) {
    if (first_error.empty()) first_error.assign(message.data, message.length);
  };
  WGPUDevice device = nullptr;
  const auto keep = [](auto, WGPUDevice made, auto, void* place, auto) { *static_cast<WGPUDevice*>(place) = made; };
  wgpuAdapterRequestDevice(adapters.at(0), &wanted,
                           {nullptr, WGPUCallbackMode_AllowSpontaneous, keep, &device, nullptr});
  if (device == nullptr) throw std::runtime_error("wgpu cannot open the device");
  return device;
}

auto pipeline_of(WGPUDevice device, const Words& module) {
  const WGPUShaderSourceSPIRV source{
      {nullptr, WGPUSType_ShaderSourceSPIRV}, static_cast<uint32_t>(module.size()), module.data()};
  const WGPUShaderModuleDescriptor code{&source.chain, {}};
  const auto shader = owned(wgpuDeviceCreateShaderModule(device, &code), wgpuShaderModuleRelease);
  throw_any_error();
  WGPUComputePipelineDescriptor wanted{};
  wanted.compute.module = shader.get();
  wanted.compute.entryPoint = {"main", WGPU_STRLEN};
  auto pipeline = owned(wgpuDeviceCreateComputePipeline(device, &wanted), wgpuComputePipelineRelease);
  throw_any_error();
  return pipeline;
}

auto buffer_of(WGPUDevice device, WGPUBufferUsage usage, size_t bytes) {
  const WGPUBufferDescriptor wanted{nullptr, {}, usage, bytes, 0};
  return owned(wgpuDeviceCreateBuffer(device, &wanted), wgpuBufferRelease);
}

}  // namespace

std::vector<uint64_t> run_through_naga(const Words& module, std::vector<uint64_t> operands) {
  static WGPUDevice device = open_device();
  const size_t workgroups = (operands.size() / device::operands_per_lane - 1) / device::workgroup_size + 1;
  operands.resize(workgroups * device::workgroup_size * device::operands_per_lane);
  const size_t count = workgroups * device::workgroup_size * device::results_per_lane;
  const size_t in_bytes = std::span(operands).size_bytes();
  const size_t out_bytes = count * sizeof(uint64_t);

  const auto pipeline = pipeline_of(device, module);
  const auto in = buffer_of(device, WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst, in_bytes);
  const auto out = buffer_of(device, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, out_bytes);
  const auto back = buffer_of(device, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, out_bytes);
  const auto layout = owned(wgpuComputePipelineGetBindGroupLayout(pipeline.get(), 0), wgpuBindGroupLayoutRelease);
  const std::array<WGPUBindGroupEntry, 2> entries{
      {{nullptr, 0, in.get(), 0, in_bytes, nullptr, nullptr}, {nullptr, 1, out.get(), 0, out_bytes, nullptr, nullptr}}};
  const WGPUBindGroupDescriptor both{nullptr, {}, layout.get(), entries.size(), entries.data()};
  const auto group = owned(wgpuDeviceCreateBindGroup(device, &both), wgpuBindGroupRelease);
  throw_any_error();

  const auto encoder = owned(wgpuDeviceCreateCommandEncoder(device, nullptr), wgpuCommandEncoderRelease);
  const auto pass = owned(wgpuCommandEncoderBeginComputePass(encoder.get(), nullptr), wgpuComputePassEncoderRelease);
  wgpuComputePassEncoderSetPipeline(pass.get(), pipeline.get());
  wgpuComputePassEncoderSetBindGroup(pass.get(), 0, group.get(), 0, nullptr);
  wgpuComputePassEncoderDispatchWorkgroups(pass.get(), static_cast<uint32_t>(workgroups), 1, 1);
  wgpuComputePassEncoderEnd(pass.get());
  wgpuCommandEncoderCopyBufferToBuffer(encoder.get(), out.get(), 0, back.get(), 0, out_bytes);
  const auto commands = owned(wgpuCommandEncoderFinish(encoder.get(), nullptr), wgpuCommandBufferRelease);

  const auto queue = owned(wgpuDeviceGetQueue(device), wgpuQueueRelease);
  wgpuQueueWriteBuffer(queue.get(), in.get(), 0, operands.data(), in_bytes);
  wgpuQueueSubmit(queue.get(), 1, std::array{commands.get()}.data());
  wgpuBufferMapAsync(back.get(), WGPUMapMode_Read, 0, out_bytes,
                     {nullptr, WGPUCallbackMode_AllowSpontaneous, [](auto, auto, auto, auto) {}, nullptr, nullptr});
  wgpuDevicePoll(device, 1, nullptr);
  throw_any_error();
  const auto* results = static_cast<const uint64_t*>(wgpuBufferGetConstMappedRange(back.get(), 0, out_bytes));
  return {results, results + count};
}

}  // namespace divscale::judge
