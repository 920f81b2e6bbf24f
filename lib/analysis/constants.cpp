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

void Constants::visit(Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (opcode == Op::OpLabel ||
      (opcode == Op::OpFunctionCall && !callees_.of(instruction.as<spirv::Call>()).is_marker())) {
    stored_.clear();
  } else if (const auto access = instruction.as<spirv::Access>(); access && !access.is_load()) {
    const std::optional<uint64_t> bits = bits_of_value(access.value());
    const std::optional<Place> place = bits || !stored_.empty() ? places_.accessed_by(access) : std::nullopt;
    if (place) forget_overlapping(stored_, *place);
    if (place && bits && place->part != Place::Part::Unknown) stored_[*place] = *bits;
  } else if (opcode == Op::OpLoad || opcode == Op::OpBitcast || opcode == Op::OpCopyObject) {
    const Id source = instruction.operand(0);
    if (const auto bits = opcode == Op::OpLoad ? bits_at(source) : bits_of_value(source))
      learn(instruction.result(), *bits);
  } else if (opcode >= Op::OpBitwiseOr && opcode <= Op::OpBitwiseAnd) {
    visit_bitwise(instruction);
  }
}

// Input modifiers are written so.
void Constants::visit_bitwise(Instruction instruction) {
  const std::optional<uint64_t> a = bits_of_value(instruction.operand(0));
  const std::optional<uint64_t> b = a ? bits_of_value(instruction.operand(1)) : std::nullopt;
  if (!b) return;
  const uint64_t either = instruction.opcode() == Op::OpBitwiseOr ? *a | *b : *a ^ *b;
  learn(instruction.result(), instruction.opcode() == Op::OpBitwiseAnd ? *a & *b : either);
}

std::optional<uint64_t> Constants::bits_of(Id id) const {
  return module_.pointer_type_of(id) ? bits_at(id) : bits_of_value(id);
}

std::optional<uint64_t> Constants::bits_at(Id pointer) const {
  const std::optional<Place> place = stored_.empty() ? std::nullopt : places_.place_of(pointer);
  const auto found = place ? stored_.find(*place) : stored_.end();
  return found != stored_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<uint64_t> Constants::bits_of_value(Id value) const {
  if (const auto found = known_.find(value); found != known_.end()) return found->second;
  const Op opcode = module_.definition(value).opcode();
  if (opcode == Op::OpConstantTrue || opcode == Op::OpConstantFalse) return opcode == Op::OpConstantTrue ? 1 : 0;
  return module_.constant_bits(value);
}

}  // namespace divscale::analysis
