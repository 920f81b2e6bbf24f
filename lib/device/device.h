// Runs shaders on a Vulkan device. Only this folder includes Vulkan, and this header does not.
//
// A shader sees its operands at set 0, binding 0, its results at binding 1, and four words of push constants.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "divscale/divscale.hpp"

namespace divscale::device {

// Every failure, in words fit for a user: no loader, no device, a lost device, a validation message.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Nothing more can be run on the device.
class Lost : public Error {
 public:
  using Error::Error;
};

struct FloatControls {
  bool denorm_preserve = false;
  bool denorm_flush = false;
  bool signed_zero_inf_nan_preserve = false;
  bool rounding_rte = false;
  bool rounding_rtz = false;
};

// What the driver declares.
struct Info {
  std::string name;
  std::string type;
  std::string driver;
  std::string api_version;
  uint32_t vendor_id = 0;
  uint32_t device_id = 0;
  bool is_cpu = false;
  bool float16 = false;
  bool float64 = false;
  bool int16 = false;
  bool int64 = false;
  bool vertex_stores = false;  // these two also say that the queue can draw
  bool fragment_stores = false;
  bool tessellation = false;
  bool geometry = false;
  bool mesh = false;
  bool task = false;
  bool float_controls = false;
  std::string denorm_independence = "none";
  std::string rounding_independence = "none";
  std::array<FloatControls, 3> controls{};
  uint32_t subgroup_size = 0;
  uint32_t min_subgroup_size = 0;
  uint32_t max_subgroup_size = 0;

  const FloatControls& controls_at(unsigned width) const { return controls.at(width / 32); }
  bool has_float(unsigned width) const { return width == 32 || (width == 16 ? float16 : float64); }

  // The feature that a stage needs in order to store its results, and that the device lacks; or null.
  const char* missing_for(divscale_stage stage) const;
};

// In the loader's order, which gives each its index. Never empty.
std::vector<Info> list_devices();

struct Settings {
  std::string selector;    // an index or part of a name; empty prefers a discrete GPU
  bool validate = false;   // requires the Khronos validation layer, and makes each of its complaints an Error
  bool any_spirv = false;  // asks for Vulkan 1.3 where there is that; else 1.1, which takes SPIR-V up to 1.3
};

struct KernelSettings {
  std::string entry_point = "main";
  std::optional<uint32_t> constant;  // the value of specialization constant 0
};

// Triangles without vertex input, into a framebuffer without attachments.
struct Drawing {
  std::array<std::span<const uint32_t>, DIVSCALE_STAGE_MESH + 1> shaders;  // by divscale_stage
  uint32_t width = 0;
  uint32_t height = 0;
};

// A field of 0 measures all that the device has.
struct ProbeScope {
  unsigned stages = 0;  // a bit for each divscale_stage
  unsigned widths = 0;
};

struct Probed {
  Profile profile;
  std::vector<std::string> right_alone;  // the names of the measurements without a wrong case
};

struct KernelState;
struct BuffersState;
struct Context;
using Kernel = std::shared_ptr<const KernelState>;
using Buffers = std::shared_ptr<const BuffersState>;
using PushConstants = std::array<uint32_t, 4>;

// The layout that `run` assumes: a lane reads four 64-bit operands, and writes a value and a flag.
constexpr uint32_t workgroup_size = 64;
constexpr size_t operands_per_lane = 4;
constexpr size_t results_per_lane = 2;

// What a result holds until a shader writes it.
constexpr uint64_t unwritten = 0xdeadbeefdeadbeef;

// For one thread at a time. Kernels and buffers keep the device alive.
class Device {
 public:
  explicit Device(const Settings& settings = {});

  const Info& info() const;

  // The Vulkan feature that a module needs and this device lacks.
  std::optional<std::string> missing_feature(std::span<const uint32_t> spirv) const;

  Kernel compile(std::span<const uint32_t> spirv, const KernelSettings& settings = {});
  Kernel compile(const Drawing& drawing);

  // Both buffers are in the device's own memory.
  Buffers upload(std::span<const uint64_t> operands, size_t result_count, uint64_t initial_result = unwritten);
  std::vector<uint64_t> download(const Buffers& buffers);

  // Waits for the work, and returns the seconds that it took by the device's clock where there is one. For a drawing,
  // `workgroups` counts vertices, unless it has a mesh shader.
  double dispatch(const Kernel& kernel, const Buffers& buffers, uint32_t workgroups, const PushConstants& push = {});

  // One lane for every four operands, of which there may be any number.
  std::vector<uint64_t> run(const Kernel& kernel, std::span<const uint64_t> operands);

  // Runs the library's probe on every core, and tells `show` the share that is done.
  Probed probe(const ProbeScope& scope, const std::function<void(double)>& show);

 private:
  std::shared_ptr<Context> context_;
};

}  // namespace divscale::device
