#include "spirv/types.h"

namespace divscale::spirv {

Shape shape_of(const Module& module, Id type) {
  Shape shape;
  Instruction declaration = module.definition(type);
  if (declaration.opcode() == Op::OpTypePointer && declaration[2] == word(spv::StorageClass::Function)) {
    shape.is_pointer = true;
    declaration = module.definition(declaration[3]);
  }
  shape.value_type = declaration[1];
  if (declaration.opcode() == Op::OpTypeVector) {
    shape.components = declaration[3];
    if (shape.components < 2 || shape.components > 16) return {};
    declaration = module.definition(declaration[2]);
  }
  shape.component_type = declaration[1];
  shape.width = declaration[2];
  if (declaration.opcode() == Op::OpTypeBool) shape.kind = Shape::Kind::Bool;
  if (declaration.opcode() == Op::OpTypeInt) shape.kind = Shape::Kind::Integer;
  // A further operand names an encoding other than IEEE 754's, such as bfloat16.
  if (declaration.opcode() == Op::OpTypeFloat && declaration.size() == 3) shape.kind = Shape::Kind::Float;
  return shape;
}

std::string describe_type(const Module& module, Id type) {
  const Shape shape = shape_of(module, type);
  if (shape.kind == Shape::Kind::Other) {
    const Op opcode = module.definition(type).opcode();
    if (opcode == Op::OpTypePointer && !shape.is_pointer) return "a pointer outside Function storage";
    return opcode == Op::OpTypeVoid ? "void" : "type %" + std::to_string(type);
  }
  std::string text = "bool";
  if (shape.kind != Shape::Kind::Bool) {
    const char integer_prefix = module.definition(shape.component_type)[3] != 0 ? 'i' : 'u';
    text = (shape.kind == Shape::Kind::Float ? 'f' : integer_prefix) + std::to_string(shape.width);
  }
  if (shape.components > 1) text += 'x' + std::to_string(shape.components);
  return shape.is_pointer ? text + '*' : text;
}

}  // namespace divscale::spirv
