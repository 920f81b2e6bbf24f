// The modules of a job.
#pragma once

#include "probe/trial.h"
#include "profile/environment.h"

namespace divscale::probe {

inline constexpr uint32_t lanes_in_row = 64;  // a workgroup, or a row of pixels

// At binding 0: a zero, and then each case with two words for each operand.
spirv::Words input_for(std::span<const Case> cases);

// Each lane takes a case, and writes a word for each trial and then a checksum. The checksum covers the job's canary,
// the lane, and all that the lane read and wrote. So wrong arithmetic still gives a valid checksum, but a broken run
// does not.
spirv::Words trial_shader(profile::Environment environment, unsigned width, std::span<const Trial* const> trials,
                          uint32_t canary);
uint32_t checksum_of(uint32_t canary, uint32_t lane, std::span<const uint32_t> input,
                     std::span<const uint32_t> results);

// For another stage of the pipeline. Ahead of a fragment shader it covers the viewport, and ahead of a tessellation or
// geometry shader it passes on the triangle's number. Otherwise it does the least that keeps the pipeline running.
spirv::Words idle_shader(divscale_stage stage, divscale_stage measured);

}  // namespace divscale::probe
