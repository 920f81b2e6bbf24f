#include "spirv/module.h"

namespace divscale::spirv {

InstructionRange Module::section(Section section) const {
  const auto index = static_cast<size_t>(section);
  return {words_.data() + (index == 0 ? header_words : section_ends_[index - 1]), words_.data() + section_ends_[index]};
}

const Function& Module::function_around(Instruction instruction) const {
  return *std::partition_point(functions_.begin(), functions_.end(), [&](const Function& other) {
    return other.instructions.end().at <= instruction.data();
  });
}

bool Module::has_capability(spv::Capability capability) const {
  bool found = false;
  for (const Capability declared : section(Section::Capabilities).only<Capability>()) found |= declared.is(capability);
  return found;
}

GLSLstd450 Module::glsl_instruction(Instruction instruction) const {
  const auto extended = instruction.as<ExtInst>();
  const bool is_glsl = extended && extended.number() < GLSLstd450Count &&
                       std::binary_search(glsl_imports_.begin(), glsl_imports_.end(), extended.set());
  return is_glsl ? static_cast<GLSLstd450>(extended.number()) : GLSLstd450Bad;
}

std::optional<uint64_t> Module::constant_bits(Id id) const {
  const auto scalar_bits = [](Instruction constant) -> std::optional<uint64_t> {
    if (constant.opcode() == Op::OpConstantNull) return 0;
    if (constant.opcode() != Op::OpConstant) return std::nullopt;
    return uint64_t{constant.operand(1)} << 32 | constant.operand(0);
  };
  const Instruction constant = definition(id);
  if (constant.opcode() != Op::OpConstantComposite) return scalar_bits(constant);

  const bool is_pair = constant.operands().size() == 2 && get<VectorType>(constant.type()) &&
                       get<NumberType>(type_of(constant.operand(0))).width() == 32;
  const auto low = scalar_bits(definition(constant.operand(0)));
  const auto high = scalar_bits(definition(constant.operand(1)));
  if (!is_pair || !low || !high) return std::nullopt;
  return *high << 32 | *low;
}

Words swapped_if_foreign(std::span<const Word> words) {
  const auto swap = [](Word w) { return w << 24 | (w & 0xff00) << 8 | (w >> 8 & 0xff00) | w >> 24; };
  if (words.empty() || swap(words[0]) != spv::MagicNumber) return {};
  Words swapped(words.size());
  std::transform(words.begin(), words.end(), swapped.begin(), swap);
  return swapped;
}

}  // namespace divscale::spirv
