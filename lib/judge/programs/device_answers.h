// Under --fast a marker has several right results, but a device must give the same one in every shader of a stage. So a
// program is judged by what each of its markers gives alone, as far as the table allows that.
#pragma once

#include "judge/programs/marker_program.h"

namespace divscale::judge::programs {

// Each case's last operand picks its program. `row` is the batch's check.
void find_answers_on(device::Device& device, const Batch& batch, const Lowering& lowering, const Check& row,
                     std::span<Case> cases);

}  // namespace divscale::judge::programs
