#include "spirv/types.h"

namespace divscale::spirv {

Shape shape_of(const Module& module, Id type) {
  Shape shape;
  if (const auto pointer = module.get<PointerType>(type); pointer.is_in(spv::StorageClass::Function)) {
    shape.is_pointer = true;
    type = pointer.pointee();
  }
  shape.value_type = type;
  if (const auto vector = module.get<VectorType>(type)) {
    shape.components = vector.count();
    if (shape.components < 2 || shape.components > 16) return {};
    type = vector.component();
  }
  shape.component_type = type;
  const auto number = module.get<NumberType>(type);
  shape.width = number.width();
  if (module.definition(type).opcode() == Op::OpTypeBool) shape.kind = Shape::Kind::Bool;
  if (number.opcode() == Op::OpTypeInt) shape.kind = Shape::Kind::Integer;
  if (number.is_ieee_float()) shape.kind = Shape::Kind::Float;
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
    const char integer_prefix = module.get<NumberType>(shape.component_type).is_signed() ? 'i' : 'u';
    text = (shape.kind == Shape::Kind::Float ? 'f' : integer_prefix) + std::to_string(shape.width);
  }
  if (shape.components > 1) text += 'x' + std::to_string(shape.components);
  return shape.is_pointer ? text + '*' : text;
}

}  // namespace divscale::spirv
