// Finds the loader and the devices, and reads what they declare.
#include <algorithm>
#include <cctype>
#include <utility>

#include "device/context.h"

namespace divscale::device {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr const char* no_device =
    "no Vulkan device found; install your GPU's driver, or lavapipe (mesa-vulkan-drivers)";

vk::raii::Context open_loader() {
  try {
    return {};
  } catch (const std::runtime_error&) {
    throw Error("no Vulkan loader found; install your GPU's driver and the loader (libvulkan1)");
  }
}

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data, void* instance) {
  static_cast<Instance*>(instance)->record_complaint(data->pMessage);
  return VK_FALSE;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

int preference(const vk::raii::PhysicalDevice& physical) {
  const auto properties = physical.getProperties();
  if (properties.apiVersion < VK_API_VERSION_1_1) return 0;
  switch (properties.deviceType) {
    case vk::PhysicalDeviceType::eDiscreteGpu: return 4;
    case vk::PhysicalDeviceType::eIntegratedGpu: return 3;
    case vk::PhysicalDeviceType::eCpu: return 1;
    default: return 2;
  }
}

template <class Properties>
Properties query(const vk::raii::PhysicalDevice& physical) {
  return physical.getProperties2<vk::PhysicalDeviceProperties2, Properties>().template get<Properties>();
}

std::string independence_name(vk::ShaderFloatControlsIndependence independence) {
  if (independence == vk::ShaderFloatControlsIndependence::eAll) return "all";
  return independence == vk::ShaderFloatControlsIndependence::eNone ? "none" : "32-bit only";
}

void describe_float_controls(const vk::PhysicalDeviceFloatControlsProperties& p, Info& info) {
  const auto controls = [](auto... offered) { return FloatControls{(offered == VK_TRUE)...}; };
  info.float_controls = true;
  info.denorm_independence = independence_name(p.denormBehaviorIndependence);
  info.rounding_independence = independence_name(p.roundingModeIndependence);
  info.controls = {
      controls(p.shaderDenormPreserveFloat16, p.shaderDenormFlushToZeroFloat16, p.shaderSignedZeroInfNanPreserveFloat16,
               p.shaderRoundingModeRTEFloat16, p.shaderRoundingModeRTZFloat16),
      controls(p.shaderDenormPreserveFloat32, p.shaderDenormFlushToZeroFloat32, p.shaderSignedZeroInfNanPreserveFloat32,
               p.shaderRoundingModeRTEFloat32, p.shaderRoundingModeRTZFloat32),
      controls(p.shaderDenormPreserveFloat64, p.shaderDenormFlushToZeroFloat64, p.shaderSignedZeroInfNanPreserveFloat64,
               p.shaderRoundingModeRTEFloat64, p.shaderRoundingModeRTZFloat64)};
}

}  // namespace

bool has_extension(const std::vector<vk::ExtensionProperties>& offered, std::string_view name) {
  return std::any_of(offered.begin(), offered.end(), [&](const auto& e) { return name == e.extensionName.data(); });
}

Instance::Instance(bool validate, uint32_t api_version) : loader_(open_loader()) {
  if (loader_.getDispatcher()->vkEnumerateInstanceVersion == nullptr)
    throw Error("the Vulkan loader is version 1.0, and 1.1 is needed");

  const vk::ApplicationInfo application("divscale", 1, nullptr, 0, api_version);
  vk::InstanceCreateFlags flags;
  std::vector<const char*> layers;
  std::vector<const char*> extensions;
  if (has_extension(loader_.enumerateInstanceExtensionProperties(), VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
    flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
    extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
  }
  if (validate) {
    layers.push_back(validation_layer);
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  }
  try {
    instance_ = loader_.createInstance({flags, &application, layers, extensions});
    devices_ = instance_.enumeratePhysicalDevices();
  } catch (const vk::LayerNotPresentError&) {
    throw Error("the Vulkan validation layer is not installed (vulkan-validationlayers)");
  } catch (const vk::IncompatibleDriverError&) {
    throw Error(no_device);
  } catch (const vk::InitializationFailedError&) {
    throw Error(no_device);
  }
  if (devices_.empty()) throw Error(no_device);

  if (validate) {
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    VkDebugUtilsMessengerCreateInfoEXT messenger = vk::DebugUtilsMessengerCreateInfoEXT(
        {}, Severity::eWarning | Severity::eError, vk::DebugUtilsMessageTypeFlagBitsEXT::eValidation);
    messenger.pfnUserCallback = on_message;  // through the C struct, whose callback type is the same in every version
    messenger.pUserData = this;
    messenger_ = instance_.createDebugUtilsMessengerEXT(messenger);
  }
}

const vk::raii::PhysicalDevice& Instance::select(const std::string& selector) const {
  if (selector.empty())
    return *std::max_element(devices_.begin(), devices_.end(),
                             [](const auto& a, const auto& b) { return preference(a) < preference(b); });

  // A single digit is an index and nothing else, so that a wrong one does not match some model number.
  const bool is_index = selector.size() == 1 && std::isdigit(static_cast<unsigned char>(selector[0])) != 0;
  std::vector<size_t> matches;
  std::string listing;
  for (size_t i = 0; i < devices_.size(); ++i) {
    const std::string name = devices_[i].getProperties().deviceName.data();
    if (selector == std::to_string(i)) return devices_[i];
    if (!is_index && lower_case(name).find(lower_case(selector)) != std::string::npos) matches.push_back(i);
    listing += "\n  " + std::to_string(i) + ": " + name;
  }
  if (matches.size() == 1) return devices_[matches[0]];
  throw Error((matches.empty() ? "no device matches '" : "several devices match '") + selector +
              "'; pick one by index or name:" + listing);
}

void Instance::record_complaint(const char* message) {
  const std::lock_guard lock(mutex_);
  complaints_ += std::string("\n") + message;
}

void Instance::throw_complaints() {
  const std::lock_guard lock(mutex_);
  if (!complaints_.empty()) throw Error("the validation layer objects:" + std::exchange(complaints_, {}));
}

std::optional<uint32_t> family_with(const vk::raii::PhysicalDevice& physical, vk::QueueFlags wanted) {
  const auto families = physical.getQueueFamilyProperties();
  for (uint32_t i = 0; i < families.size(); ++i)
    if ((families[i].queueFlags & wanted) == wanted) return i;
  return std::nullopt;
}

Info describe(const vk::raii::PhysicalDevice& physical) {
  const auto properties = physical.getProperties();
  const auto features = physical.getFeatures();
  Info info;
  info.name = properties.deviceName.data();
  info.type = vk::to_string(properties.deviceType);
  info.driver = "version " + std::to_string(properties.driverVersion);
  info.api_version = std::to_string(VK_API_VERSION_MAJOR(properties.apiVersion)) + "." +
                     std::to_string(VK_API_VERSION_MINOR(properties.apiVersion)) + "." +
                     std::to_string(VK_API_VERSION_PATCH(properties.apiVersion));
  info.vendor_id = properties.vendorID;
  info.device_id = properties.deviceID;
  info.is_cpu = properties.deviceType == vk::PhysicalDeviceType::eCpu;
  info.float64 = features.shaderFloat64 == VK_TRUE;
  info.int16 = features.shaderInt16 == VK_TRUE;
  info.int64 = features.shaderInt64 == VK_TRUE;
  const bool draws = family_with(physical, computes_and_draws).has_value();
  info.vertex_stores = draws && features.vertexPipelineStoresAndAtomics == VK_TRUE;
  info.fragment_stores = draws && features.fragmentStoresAndAtomics == VK_TRUE;
  info.tessellation = draws && features.tessellationShader == VK_TRUE;
  info.geometry = draws && features.geometryShader == VK_TRUE;
  if (properties.apiVersion < VK_API_VERSION_1_1) return info;

  info.subgroup_size = query<vk::PhysicalDeviceSubgroupProperties>(physical).subgroupSize;
  info.min_subgroup_size = info.max_subgroup_size = info.subgroup_size;
  const auto extensions = physical.enumerateDeviceExtensionProperties();
  if (has_extension(extensions, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME)) {
    const auto sizes = query<vk::PhysicalDeviceSubgroupSizeControlProperties>(physical);
    info.min_subgroup_size = sizes.minSubgroupSize;
    info.max_subgroup_size = sizes.maxSubgroupSize;
  }
  if (has_extension(extensions, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
    const auto driver = query<vk::PhysicalDeviceDriverProperties>(physical);
    info.driver = std::string(driver.driverName.data()) + " " + driver.driverInfo.data();
  }
  if (has_extension(extensions, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME))
    describe_float_controls(query<vk::PhysicalDeviceFloatControlsProperties>(physical), info);
  if (has_extension(extensions, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME)) {
    using Small = vk::PhysicalDeviceShaderFloat16Int8Features;
    info.float16 = physical.getFeatures2<vk::PhysicalDeviceFeatures2, Small>().get<Small>().shaderFloat16 == VK_TRUE;
  }
  if (draws && info.float_controls && has_extension(extensions, VK_KHR_SPIRV_1_4_EXTENSION_NAME) &&
      has_extension(extensions, VK_EXT_MESH_SHADER_EXTENSION_NAME)) {
    using Mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT;
    const Mesh mesh = physical.getFeatures2<vk::PhysicalDeviceFeatures2, Mesh>().get<Mesh>();
    info.mesh = mesh.meshShader == VK_TRUE;
    info.task = info.mesh && mesh.taskShader == VK_TRUE;
  }
  return info;
}

const char* Info::missing_for(divscale_stage stage) const {
  switch (stage) {
    case DIVSCALE_STAGE_COMPUTE: return nullptr;
    case DIVSCALE_STAGE_FRAGMENT: return fragment_stores ? nullptr : "fragmentStoresAndAtomics";
    case DIVSCALE_STAGE_VERTEX: return vertex_stores ? nullptr : "vertexPipelineStoresAndAtomics";
    case DIVSCALE_STAGE_GEOMETRY: return geometry ? missing_for(DIVSCALE_STAGE_VERTEX) : "geometryShader";
    case DIVSCALE_STAGE_TASK: return task ? nullptr : "taskShader";
    case DIVSCALE_STAGE_MESH: return mesh ? nullptr : "meshShader";
    default: return tessellation ? missing_for(DIVSCALE_STAGE_VERTEX) : "tessellationShader";
  }
}

std::vector<Info> list_devices() {
  return attempt("listing the devices", [] {
    const Instance instance(false, VK_API_VERSION_1_1);
    std::vector<Info> infos(instance.devices().size());
    std::transform(instance.devices().begin(), instance.devices().end(), infos.begin(), describe);
    return infos;
  });
}

}  // namespace divscale::device
