// A zero that no driver's compiler knows of. Each entry point computes it from a built-in input.
#pragma once

#include "emit/spirv_writer.h"

namespace divscale::passes {

// False without an entry point, and where one has no input that could serve.
bool has_opaque_zero(const spirv::Module& module);

// The Private variable that holds it.
spirv::Id opaque_zero_variable(spirv::Editor& editor, emit::SpirvWriter& writer);

}  // namespace divscale::passes
