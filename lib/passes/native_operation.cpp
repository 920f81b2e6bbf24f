#include "passes/native_operation.h"

namespace divscale::passes {

using recipes::Operation;
using spirv::Id;
using spirv::Instruction;
using spirv::Op;
using spirv::Shape;

namespace {

std::optional<Operation> operation_of(const spirv::Module& module, Instruction instruction, const Options& options) {
  if (instruction.opcode() == Op::OpFDiv) return Operation::Div;
  switch (module.glsl_instruction(instruction)) {
    case GLSLstd450Fma: return Operation::Fma;
    case GLSLstd450Floor: return Operation::Floor;
    case GLSLstd450Ceil: return Operation::Ceil;
    case GLSLstd450Trunc: return Operation::Trunc;
    case GLSLstd450RoundEven: return Operation::RoundEven;
    case GLSLstd450Round: return options.round_ties_away ? Operation::RoundAway : Operation::RoundEven;
    case GLSLstd450Fract: return Operation::Fract;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<NativeOperation> native_operation(const spirv::Module& module, Instruction instruction,
                                                const Options& options) {
  const std::optional<Operation> operation = operation_of(module, instruction, options);
  if (!operation) return std::nullopt;
  const std::span<const Id> operands = instruction.from(instruction.opcode() == Op::OpExtInst ? 5 : 3);
  const Shape shape = shape_of(module, instruction[1]);
  if (shape.kind != Shape::Kind::Float || shape.is_pointer || !is_float_width(shape.width) ||
      operands.size() != recipes::operand_count(*operation)) {
    return std::nullopt;
  }
  NativeOperation native{*operation, shape.width, {}};
  // An operand may come from an opcode that is too new to have a known type, so the result's type stands for it.
  for (const Id operand : operands) native.arguments.push_back({operand, instruction[1]});
  return native;
}

std::optional<uint64_t> constant_divisor(const spirv::Module& module, Id id, unsigned width) {
  const Instruction definition = module.definition(id);
  if (definition.opcode() == Op::OpBitcast) id = definition[3];
  const Shape shape = shape_of(module, module.type_of(id));
  const bool is_one_value = shape.width * shape.components == width &&
                            shape_of(module, definition.type()).width != 16 &&
                            (shape.components == 1 || shape.kind == Shape::Kind::Integer);
  const std::optional<uint64_t> bits = is_one_value ? module.constant_bits(id) : std::nullopt;
  return bits && (width == 64 || *bits >> width == 0) ? bits : std::nullopt;
}

}  // namespace divscale::passes
