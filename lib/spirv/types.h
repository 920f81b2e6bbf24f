#pragma once

#include "spirv/module.h"

namespace divscale::spirv {

// A scalar or vector type, or a pointer to one in Function storage. Anything else is Other.
struct Shape {
  enum class Kind : uint8_t { Other, Bool, Integer, Float };

  Kind kind = Kind::Other;
  unsigned width = 0;  // of a component; 0 for Bool
  unsigned components = 1;
  bool is_pointer = false;
  Id value_type = 0;      // the type itself, or what it points to
  Id component_type = 0;  // the value type, or that of its components

  bool is_scalar(Kind wanted, unsigned bits) const { return kind == wanted && width == bits && components == 1; }
};

Shape shape_of(const Module& module, Id type);

// Whether a branch ends a loop of one turn: do { } while (false).
inline bool never_repeats(const Module& module, Branch branch) {
  if (branch.opcode() != Op::OpBranchConditional) return false;
  const Instruction target = module.definition(branch.if_true());
  return module.definition(branch.condition()).opcode() == Op::OpConstantFalse && target &&
         target.data() < branch.data();
}

// For messages and helpers' names: "f32", "u32x2", "bool*".
std::string describe_type(const Module& module, Id type);

}  // namespace divscale::spirv
