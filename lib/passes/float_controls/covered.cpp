#include "passes/float_controls/covered.h"

#include "passes/float_controls/uses.h"
#include "recipes/compare.h"

namespace divscale::passes::float_controls {

using recipes::Operation;
using spirv::Shape;

namespace {

bool is_comparison(Op opcode) { return opcode >= Op::OpFOrdEqual && opcode <= Op::OpFUnordGreaterThanEqual; }

// The opcodes come in pairs: ordered, then unordered.
unsigned relation_of(Op comparison) {
  using R = recipes::Relation;
  constexpr std::array relations = {R::equal,   R::less | R::greater, R::less,
                                    R::greater, R::less | R::equal,   R::greater | R::equal};
  const spirv::Word index = spirv::word(comparison) - spirv::word(Op::OpFOrdEqual);
  return relations[index / 2] | (index % 2 != 0 ? R::unordered : 0);
}

std::optional<Operation> covered_operation(const Module& module, Instruction instruction, const Options& options) {
  if (is_comparison(instruction.opcode())) return Operation::Compare;
  switch (instruction.opcode()) {
    case Op::OpFAdd: return Operation::Add;
    case Op::OpFSub: return Operation::Subtract;
    case Op::OpFMul:
    case Op::OpVectorTimesScalar: return Operation::Mul;
    case Op::OpFNegate: return Operation::Negate;
    case Op::OpFConvert: return Operation::Widen;
    default: break;
  }
  switch (module.glsl_instruction(instruction)) {
    case GLSLstd450FAbs: return Operation::Abs;
    case GLSLstd450FMin:
    case GLSLstd450NMin: return Operation::Min;
    case GLSLstd450FMax:
    case GLSLstd450NMax: return Operation::Max;
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return Operation::Clamp;
    case GLSLstd450Sqrt: return Operation::Sqrt;
    case GLSLstd450Ldexp: return Operation::Ldexp;
    case GLSLstd450Round: return Operation::Round;
    default: break;
  }
  const std::optional<NativeOperation> native = native_operation(module, instruction, options);
  return native ? std::optional(native->operation) : std::nullopt;
}

bool has_shape(const Shape& shape, Shape::Kind kind, unsigned components) {
  return shape.kind == kind && !shape.is_pointer && shape.components == components &&
         (kind == Shape::Kind::Bool || is_float_width(shape.width));
}

// An operand may come from an opcode that is too new to have a known type, so another value's stands for it if it can.
Id first_operand_type(const Module& module, Instruction instruction, Operation operation) {
  if (operation != Operation::Compare && operation != Operation::Widen) return instruction[1];
  const Id type = module.type_of(instruction[3]);
  return type != 0 ? type : module.type_of(instruction[4]);
}

}  // namespace

std::optional<Covered> as_covered(const Module& module, Instruction instruction, const Options& options) {
  const std::optional<Operation> operation = covered_operation(module, instruction, options);
  if (!operation) return std::nullopt;
  const std::span<const Id> operands = id_operands(instruction);
  const Id type = first_operand_type(module, instruction, *operation);
  const Shape source = shape_of(module, type);
  const Shape result = shape_of(module, instruction[1]);
  const Shape::Kind result_kind = operation == Operation::Compare ? Shape::Kind::Bool : Shape::Kind::Float;
  if (operands.size() != recipes::operand_count(*operation) ||
      !has_shape(source, Shape::Kind::Float, result.components) || !has_shape(result, result_kind, source.components)) {
    return std::nullopt;
  }

  Covered covered{{.operation = *operation, .width = source.width, .modes = {}, .is_controlled = true}, {}};
  Request& request = covered.request;
  for (const Id operand : operands) covered.arguments.push_back({operand, type});
  if (instruction.opcode() == Op::OpVectorTimesScalar) covered.arguments[1].type = source.component_type;
  if (operation == Operation::Compare) request.variant = relation_of(instruction.opcode());
  if (operation == Operation::Widen) {
    if (source.width == result.width) return std::nullopt;
    if (source.width > result.width) request.operation = Operation::Narrow;
    request.width = std::min(source.width, result.width);
    request.variant = std::max(source.width, result.width);
  }
  if (operation == Operation::Ldexp) {
    covered.arguments[1].type = module.type_of(operands[1]);
    const Shape exponent = shape_of(module, covered.arguments[1].type);
    if (!has_shape(exponent, Shape::Kind::Integer, source.components)) return std::nullopt;
    request.variant = exponent.width;
  }
  return covered;
}

}  // namespace divscale::passes::float_controls
