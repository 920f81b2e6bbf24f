// A driver's compiler simplifies an instruction by what it knows of the operands, and by looser rules than its hardware
// computes with: `x * 1` passes a subnormal, constants are multiplied without a flush, `a - b < 0` becomes `a < b`.
// It knows more than any pass can, and no decoration forbids those rules. So code that relies on the device mixes
// operands with a zero that only the running shader has, as far as the facts leave anything to know.
#pragma once

#include "facts/transfer.h"

namespace divscale::selection {

// Sets `hidden` and `multiplied`. Whichever operands are hidden, the results are the same.
void hide_operands(ops::Variant& v, const facts::Operands& x);

}  // namespace divscale::selection
