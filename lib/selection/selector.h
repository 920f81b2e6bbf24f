// The one place that chooses an operation's code.
#pragma once

#include "facts/transfer.h"
#include "selection/device.h"

namespace divscale::selection {

struct Choice {
  Method method = Method::Portable;
  std::string why_not_cheaper;
};

// The cheapest method that is right on the device. The variant's own method is the one to fall back on: Portable, or
// Controlled for an instruction of the shader's own under float controls. The choice does not depend on the operands.
Choice choose(const Variant& variant, const Device& device);

// Specialises a variant, whose method is chosen, to the facts of its operands, and normalizes it.
//
// A driver's compiler simplifies an instruction by what it knows of the operands, and by looser rules than its hardware
// computes with: `x * 1` passes a subnormal, constants are multiplied without a flush, `a - b < 0` becomes `a < b`.
// It knows more than any pass can, and no decoration forbids those rules. So code that relies on the device mixes each
// operand with a zero that only the running shader has, unless the facts show that there is nothing to know.
Variant suited_to(Variant variant, const facts::Operands& operands);

}  // namespace divscale::selection
