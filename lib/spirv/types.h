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

// Visits each label that a branch may go to. A switch's cases take as many words as its selector.
template <typename Visit>
void for_each_target(const Module& module, Branch branch, Visit visit) {
  const bool is_wide =
      branch.opcode() == Op::OpSwitch && shape_of(module, module.type_of(branch.condition())).width == 64;
  branch.for_each_target(is_wide ? 2 : 1, visit);
}

// For messages and helpers' names: "f32", "u32x2", "bool*".
std::string describe_type(const Module& module, Id type);

}  // namespace divscale::spirv
