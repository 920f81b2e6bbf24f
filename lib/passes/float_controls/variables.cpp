#include "passes/float_controls/variables.h"

#include "spirv/types.h"

namespace divscale::passes::float_controls {
namespace {

bool is_own_variable(Instruction instruction) {
  return instruction.opcode() == Op::OpVariable && (instruction[3] == spirv::word(spv::StorageClass::Function) ||
                                                    instruction[3] == spirv::word(spv::StorageClass::Private));
}

// Memory operands, such as Volatile, make an access more than plain.
Id plain_pointer(Instruction instruction) {
  if (instruction.opcode() == Op::OpLoad && instruction.size() == 4) return instruction[3];
  return instruction.opcode() == Op::OpStore && instruction.size() == 3 ? instruction[1] : 0;
}

}  // namespace

Variables::Variables(const Module& module) : module_(module), variables_(module.id_limit()) {
  for (const Instruction instruction : module.section(spirv::Section::Globals)) {
    if (is_own_variable(instruction)) variables_[instruction[2]] = instruction[2];
  }
  for (const Instruction instruction : module.section(spirv::Section::Functions)) {
    if (is_own_variable(instruction)) variables_[instruction[2]] = instruction[2];
    if (is_access_chain(instruction)) variables_[instruction[2]] = variable_of(instruction[3]);
  }
  for (const Instruction instruction : module.section(spirv::Section::Functions)) {
    const bool is_debug =
        instruction.opcode() == Op::OpExtInst && module.definition(instruction[1]).opcode() == Op::OpTypeVoid;
    if (is_debug || is_access_chain(instruction)) continue;
    for (const Id operand : id_operands(instruction).subspan(plain_pointer(instruction) != 0 ? 1 : 0)) {
      if (const Id variable = variable_of(operand)) variables_[variable] = 0;
    }
  }
}

std::optional<Place> Variables::accessed_by(Instruction instruction) const {
  const Id pointer = plain_pointer(instruction);
  const Id variable = variable_of(variable_of(pointer));
  if (variable == 0) return std::nullopt;
  if (pointer == variable) return Place{variable};
  const Instruction chain = module_.definition(pointer);
  const std::optional<uint64_t> index = module_.constant_bits(chain[4]);
  if (chain.size() != 5 || chain[3] != variable || !index || *index >> 32 != 0) {
    return Place{variable, Place::Part::Unknown};
  }
  return Place{variable, Place::Part::Element, spirv::word(*index)};
}

bool Variables::is_vector_or_scalar(Id variable) const {
  return shape_of(module_, module_.definition(module_.type_of(variable))[3]).kind != spirv::Shape::Kind::Other;
}

std::optional<Variables::Content> Variables::content(const Place& place) const {
  const auto found = contents_.find(place.variable);
  if (found == contents_.end() || place.part == Place::Part::Unknown) return std::nullopt;
  const auto& [whole, elements] = found->second;
  if (place.part == Place::Part::Whole) {
    return whole != 0 && elements.empty() ? std::optional(Content{whole, false}) : std::nullopt;
  }
  if (const auto element = elements.find(place.element); element != elements.end()) {
    return Content{element->second, false};
  }
  const bool has_component = place.element < shape_of(module_, module_.type_of(whole)).components;
  return whole != 0 && has_component ? std::optional(Content{whole, true}) : std::nullopt;
}

void Variables::record_store(const Place& place, Id value) {
  Contents& contents = contents_[place.variable];
  if (place.part == Place::Part::Element) {
    contents.elements[place.element] = value;
  } else {
    contents = {place.part == Place::Part::Whole && is_vector_or_scalar(place.variable) ? value : 0, {}};
  }
}

void Variables::record_load(const Place& place, Id value) {
  if (place.part != Place::Part::Unknown && !content(place)) record_store(place, value);
}

}  // namespace divscale::passes::float_controls
