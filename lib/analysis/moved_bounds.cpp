#include "analysis/moved_bounds.h"

#include "spirv/types.h"

namespace divscale::analysis {
namespace {

// Of the components of a scalar or a vector of numbers; 0 for anything else.
unsigned number_width(const Module& module, Id type) {
  const spirv::Shape shape = shape_of(module, type);
  return shape.kind != spirv::Shape::Kind::Other && !shape.is_pointer && softfloat::is_float_width(shape.width)
             ? shape.width
             : 0;
}

}  // namespace

Bound bound_of_global(const Module& module, Id id) {
  const Instruction constant = module.definition(id);
  const bool is_composite = constant.opcode() == Op::OpConstantComposite;
  if (!is_composite && constant.opcode() != Op::OpConstant && constant.opcode() != Op::OpConstantNull) return {};
  const unsigned width = number_width(module, constant.type());
  if (width == 0 || constant.operands().size() > shape_of(module, constant.type()).components + 1) return {};

  std::vector<Bound> components;
  for (const Id component : is_composite ? constant.operands() : std::span<const Id>(&id, 1)) {
    const std::optional<uint64_t> bits = module.constant_bits(component);
    components.push_back(bits ? bound_of_constant(softfloat::Format(width), *bits) : Bound());
  }
  return either(components);
}

Bound bound_of_move(const Module& module, Instruction instruction, std::span<const Bound> operands) {
  if (operands.empty()) return {};
  const auto source_width = [&] { return number_width(module, module.type_of(instruction.operand(0))); };
  switch (instruction.opcode()) {
    case Op::OpConvertSToF:
    case Op::OpConvertUToF: return bound_of_converted_integer(source_width() != 0 ? source_width() : 64);
    case Op::OpBitcast: return source_width() == number_width(module, instruction.type()) ? operands[0] : Bound();
    case Op::OpSelect: return either(operands.subspan(1));
    case Op::OpCopyObject:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert:
    case Op::OpVectorShuffle: return number_width(module, instruction.type()) != 0 ? either(operands) : Bound();
    default: return {};
  }
}

}  // namespace divscale::analysis
