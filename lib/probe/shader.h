// The modules of a job.
#pragma once

#include "probe/trial.h"
#include "profile/environment.h"

namespace divscale::probe {

inline constexpr uint32_t lanes_in_row = 64;  // a workgroup, or a row of pixels

// At binding 0: a zero, and then each case with two words for each operand.
spirv::Words input_for(std::span<const Case> cases);

// Each lane takes a case, and writes a word for each trial.
spirv::Words trial_shader(profile::Environment environment, unsigned width, std::span<const Trial* const> trials);

// For the other stage of a graphics pipeline: one triangle over the whole viewport, or a fragment shader that does
// nothing.
spirv::Words idle_shader(divscale_stage stage);

}  // namespace divscale::probe
