// Under --fast a marker has several right results, but a device must give the same one in every shader of a stage. So a
// program is judged by what each of its markers gives alone, as far as the table allows that.
#pragma once

#include <map>

#include "judge/programs/marker_program.h"

namespace divscale::judge::programs {

// The rows of one run share these, since compiling them takes longer than the rest.
class LoneMarkers {
 public:
  // Each case's last operand picks its program. `row` is the batch's check.
  void find_answers(device::Device& device, const Batch& batch, const Lowering& lowering, const Check& row,
                    std::span<Case> cases);

 private:
  const device::Kernel& kernel_for(device::Device& device, const Marker& marker, Register mode, const Check& row);

  std::map<std::pair<Words, divscale_stage>, device::Kernel> kernels_;
};

}  // namespace divscale::judge::programs
