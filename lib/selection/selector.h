// The one place that chooses an operation's code.
#pragma once

#include "facts/transfer.h"
#include "selection/device.h"

namespace divscale::selection {

struct Choice {
  Method method = Method::Portable;
  Objection why_not_cheaper = {};  // every reason, with the first remedy and the first gap
  bool loses_specials = false;     // as in Variant
};

// The cheapest method that is right on the device. The variant's own method is the one to fall back on: Portable, or
// Controlled for an instruction of the shader's own under float controls. The choice does not depend on the operands.
Choice choose(const Variant& variant, const Device& device);

// Specialises a variant, whose method is chosen, to the facts of its operands, and normalizes it.
Variant suited_to(Variant variant, const facts::Operands& operands);

}  // namespace divscale::selection
