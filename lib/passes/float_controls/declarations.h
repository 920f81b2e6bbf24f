#pragma once

#include "passes/context.h"

namespace divscale::passes::float_controls {

// The widths whose subnormal mode must be emulated, because it cannot be left to the device.
PerWidth<bool> widths_to_lower(Context& context);

// Removes their execution modes, and then the capabilities and the extension that nothing needs.
MaybeFailure remove_declarations(Context& context, const PerWidth<bool>& lowered);

}  // namespace divscale::passes::float_controls
