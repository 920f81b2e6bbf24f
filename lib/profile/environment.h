#pragma once

#include <array>
#include <bitset>
#include <string>

#include "divscale/divscale.h"
#include "softfloat/float_mode.h"
#include "spirv/instruction.h"

namespace divscale::profile {

using Controls = unsigned;  // of divscale_control

inline constexpr Controls all_controls = 15;
inline constexpr Controls denorm_controls = DIVSCALE_CONTROL_DENORM_PRESERVE | DIVSCALE_CONTROL_DENORM_FLUSH;
inline constexpr Controls keeps_specials = DIVSCALE_CONTROL_SIGNED_ZERO_INF_NAN_PRESERVE;

inline constexpr std::string_view controls_extension = "SPV_KHR_float_controls";

struct ControlRow {
  divscale_control control;
  spv::ExecutionMode mode;
  spv::Capability capability;
  const char* name;
};

#define DIVSCALE_ROW(control, name) \
  ControlRow { DIVSCALE_CONTROL_##control, spv::ExecutionMode::name, spv::Capability::name, #name }
inline constexpr std::array control_rows = {
    DIVSCALE_ROW(DENORM_PRESERVE, DenormPreserve), DIVSCALE_ROW(DENORM_FLUSH, DenormFlushToZero),
    DIVSCALE_ROW(SIGNED_ZERO_INF_NAN_PRESERVE, SignedZeroInfNanPreserve), DIVSCALE_ROW(ROUNDING_RTE, RoundingModeRTE)};
#undef DIVSCALE_ROW

constexpr Controls control_for(softfloat::Denorm denorm) {
  if (denorm == softfloat::Denorm::Preserve) return DIVSCALE_CONTROL_DENORM_PRESERVE;
  return denorm == softfloat::Denorm::Flush ? DIVSCALE_CONTROL_DENORM_FLUSH : 0;
}

// Whether one entry point may declare these, of those that are offered.
constexpr bool can_declare(Controls controls, Controls offered) {
  return (controls & ~offered) == 0 && (controls & denorm_controls) != denorm_controls;
}

// As "DenormPreserve and RoundingModeRTE".
inline std::string names_of(Controls controls) {
  std::string text;
  for (const ControlRow& row : control_rows) {
    if ((controls & row.control) != 0) text.append(text.empty() ? "" : " and ").append(row.name);
  }
  return text;
}

struct StageRow {
  spv::ExecutionModel model;
  const char* name;
};

// By divscale_stage.
inline constexpr auto stage_rows = std::to_array<StageRow>({
    {spv::ExecutionModel::GLCompute, "compute"},
    {spv::ExecutionModel::Vertex, "vertex"},
    {spv::ExecutionModel::Fragment, "fragment"},
    {spv::ExecutionModel::TessellationControl, "tessellation control"},
    {spv::ExecutionModel::TessellationEvaluation, "tessellation evaluation"},
    {spv::ExecutionModel::Geometry, "geometry"},
    {spv::ExecutionModel::TaskEXT, "task"},
    {spv::ExecutionModel::MeshEXT, "mesh"},
});

inline constexpr size_t environment_count = stage_rows.size() * (all_controls + 1);

// A driver compiles each stage differently, and declared float controls change how the device computes. So a
// measurement holds only for shaders with the same stage and the same controls at the measured width. For example,
// under RoundingModeRTE NVIDIA's add and multiply stop flushing, and its Fma does not.
struct Environment {
  divscale_stage stage = DIVSCALE_STAGE_COMPUTE;
  Controls controls = 0;

  static Environment at(size_t index) {
    return {static_cast<divscale_stage>(index / (all_controls + 1)), static_cast<Controls>(index % (all_controls + 1))};
  }
  size_t index() const { return static_cast<size_t>(stage) * (all_controls + 1) + controls; }

  // The combinations that are left out are rare in games, and would take most of a probe's time.
  bool can_be_probed(unsigned width) const {
    if (stage == DIVSCALE_STAGE_COMPUTE) return true;
    if (stage <= DIVSCALE_STAGE_FRAGMENT) return width == 32 || (controls & ~keeps_specials) == 0;
    return width == 32 && (controls & DIVSCALE_CONTROL_ROUNDING_RTE) == 0;
  }

  // As "a vertex shader that declares RoundingModeRTE".
  std::string describe() const {
    const std::string shader = std::string("a ") + stage_rows[static_cast<size_t>(stage)].name + " shader";
    return controls == 0 ? shader : shader + " that declares " + names_of(controls);
  }
};

using Environments = std::bitset<environment_count>;  // by Environment::index

}  // namespace divscale::profile
