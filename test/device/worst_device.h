#pragma once

#include "judge/program.h"

namespace divscale::judge {

// Links a module with worst.comp, and has it call those functions in place of its float instructions, shifts and
// integer divisions, and follow the poison that they make. Throws on a float instruction that has no such model, so
// none can slip through.
Words as_on_worst_device(const Words& module, std::span<const uint32_t> models);

}  // namespace divscale::judge
