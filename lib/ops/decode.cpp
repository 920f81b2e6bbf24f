#include "ops/decode.h"

#include <tuple>
#include "spirv/operands.h"
#include "spirv/types.h"

namespace divscale::ops {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Op;
using spirv::Shape;

// For each opcode, the index of its operation plus 1, or 0 if it has none.
constexpr auto operations_by_opcode = [] {
  std::array<uint8_t, Opcode(GLSLstd450Count).code> indices{};
  for (const Operation operation : operations) {
    const auto& opcodes = operation->own.opcodes;
    for (size_t i = 0; i < opcodes.count; ++i) indices[opcodes[i].code] = static_cast<uint8_t>(operation.index + 1);
  }
  return indices;
}();

// The opcodes come in pairs: ordered, then unordered.
unsigned relation_of(Op comparison) {
  using R = recipes::Relation;
  constexpr std::array relations = {R::equal,   R::less | R::greater, R::less,
                                    R::greater, R::less | R::equal,   R::greater | R::equal};
  const spirv::Word index = spirv::word(comparison) - spirv::word(Op::OpFOrdEqual);
  return relations[index / 2] | (index % 2 != 0 ? R::unordered : 0);
}

bool has_shape(const Shape& shape, Shape::Kind kind, unsigned components) {
  return shape.kind == kind && !shape.is_pointer && shape.components == components &&
         (kind == Shape::Kind::Bool || softfloat::is_float_width(shape.width));
}

// An operand from an opcode newer than SPIRV-Headers has no known type, so prefer the result's or the other operand's.
Id first_operand_type(const spirv::Module& module, Instruction instruction, Operation operation) {
  if (operation->result == Carrier::Float) return instruction.type();
  const Id type = module.type_of(id_operand(instruction, 0));
  return type != 0 ? type : module.type_of(id_operand(instruction, 1));
}

}  // namespace

std::optional<Operation> own_operation(const spirv::Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (opcode > spirv::op_fma) return std::nullopt;
  const Opcode own = opcode == Op::OpExtInst ? Opcode(module.glsl_instruction(instruction)) : Opcode(opcode);
  const uint8_t found = operations_by_opcode[own.code];
  return found != 0 ? std::optional(operations[found - 1U]) : std::nullopt;
}

std::optional<Decoded> decode(const spirv::Module& module, Instruction instruction) {
  const std::optional<Operation> found = own_operation(module, instruction);
  if (!found) return std::nullopt;
  const Operation operation = *found;
  const std::span<const Id> operands = id_operands(instruction);
  const Id type = first_operand_type(module, instruction, operation);
  const Shape source = shape_of(module, type);
  const Shape result = shape_of(module, instruction.type());
  const Shape::Kind result_kind = operation->result == Carrier::Flag ? Shape::Kind::Bool : Shape::Kind::Float;
  if (operands.size() != operation->arity() || !has_shape(source, Shape::Kind::Float, result.components) ||
      !has_shape(result, result_kind, source.components)) {
    return std::nullopt;
  }

  Decoded decoded{{operation, source.width}, {}};
  auto& [variant, arguments] = decoded;
  for (const Id operand : operands) arguments.push_back({operand, type});
  if (instruction.opcode() == Op::OpVectorTimesScalar) arguments[1].type = source.component_type;
  if (operation == compare) variant.detail = relation_of(instruction.opcode());
  if (operation == widen) {
    if (source.width == result.width) return std::nullopt;
    if (source.width > result.width) variant.operation = narrow;
    std::tie(variant.width, variant.detail) = std::minmax(source.width, result.width);
  }
  if (operation->operands[1].carrier == Carrier::Integer) {
    arguments[1].type = module.type_of(operands[1]);
    const Shape exponent = shape_of(module, arguments[1].type);
    if (!has_shape(exponent, Shape::Kind::Integer, source.components)) return std::nullopt;
    variant.detail = exponent.width;
  }
  return decoded;
}

}  // namespace divscale::ops
