// What a program must return, as far as the guarantees say.
#pragma once

#include "judge/programs/marker_program.h"

namespace divscale::judge::programs {

// What a marker gives under a mode. By default, that is what the oracle says.
using MarkerResult = std::function<Encoding(const Marker&, Register, const Operands&)>;

// The lowering has a guest's mode. None where the result hangs on what is left open: the bits of a NaN under
// --nans=any, and those and the sign of a zero in the shader's own floats.
std::optional<Answer> answer_of(const MarkerProgram& program, const Operands& operands, const Lowering& lowering,
                                Carriers carriers, const MarkerResult& result = &Marker::result);

}  // namespace divscale::judge::programs
