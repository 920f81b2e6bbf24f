#include "analysis/constants.h"

#include "spirv/types.h"

namespace divscale::analysis {

std::optional<uint64_t> constant_operand(const spirv::Module& module, spirv::Id id, unsigned width) {
  const spirv::Instruction definition = module.definition(id);
  if (definition.opcode() == spirv::Op::OpBitcast) id = definition.operand(0);
  const spirv::Shape shape = shape_of(module, module.type_of(id));
  const bool is_one_value = shape.width * shape.components == width &&
                            shape_of(module, definition.type()).width != 16 &&
                            (shape.components == 1 || shape.kind == spirv::Shape::Kind::Integer);
  const std::optional<uint64_t> bits = is_one_value ? module.constant_bits(id) : std::nullopt;
  return bits && (width == 64 || *bits >> width == 0) ? bits : std::nullopt;
}

}  // namespace divscale::analysis
