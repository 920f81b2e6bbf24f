#pragma once

#include <array>
#include <string>
#include <utility>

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

// A driver compiles each stage differently, and declared float controls change how the device computes. So a
// measurement holds only for shaders with the same stage and the same controls at the measured width.
struct Environment {
  divscale_stage stage = DIVSCALE_STAGE_COMPUTE;
  Controls controls = 0;

  uint64_t bit() const { return uint64_t{1} << (static_cast<unsigned>(stage) * (all_controls + 1) + controls); }

  // As "a vertex shader that declares RoundingModeRTE".
  std::string describe() const {
    std::string text = std::array{"a compute", "a vertex", "a fragment"}[static_cast<size_t>(stage)];
    const char* joint = " that declares ";
    text += " shader";
    for (const ControlRow& row : control_rows) {
      if ((controls & row.control) != 0) text.append(std::exchange(joint, " and ")).append(row.name);
    }
    return text;
  }
};

inline constexpr std::array stage_models = {spv::ExecutionModel::GLCompute, spv::ExecutionModel::Vertex,
                                            spv::ExecutionModel::Fragment};

}  // namespace divscale::profile
