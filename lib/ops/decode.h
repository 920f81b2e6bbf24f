// The one decoder of a shader's own float instructions.
#pragma once

#include <vector>
#include "ops/variant.h"
#include "spirv/module.h"

namespace divscale::ops {

struct Argument {
  spirv::Id value;
  spirv::Id type;  // any carrier of the width that a marker may have, or a vector of floats
};

// Which operation an instruction is, by its opcode alone. Its operands are its id_operands().
std::optional<Operation> own_operation(const spirv::Module& module, spirv::Instruction instruction);

// An instruction's operation, widths and operands, checked for number and type. The variant has no modes yet.
struct Decoded {
  Variant variant;
  std::vector<Argument> arguments;
};
std::optional<Decoded> decode(const spirv::Module& module, spirv::Instruction instruction);

}  // namespace divscale::ops
