#include "analysis/block_variables.h"

#include "spirv/types.h"

namespace divscale::analysis {
namespace {

// Memory operands, such as Volatile, make an access more than plain.
Id plain_pointer(Instruction instruction) {
  const auto access = instruction.as<spirv::Access>();
  return access.has_memory_operands() ? 0 : access.pointer();
}

}  // namespace

BlockVariables::BlockVariables(const Module& module, const Callees& callees)
    : module_(module), variables_(module.id_limit()) {
  for (const spirv::Section section : {spirv::Section::Globals, spirv::Section::Functions}) {
    for (const Instruction instruction : module.section(section)) {
      if (const auto chain = instruction.as<spirv::AccessChain>()) {
        variables_[chain.result()] = variable_of(chain.base());
      } else if (instruction.as<spirv::Variable>() && module.get<spirv::PointerType>(instruction.type()).is_own()) {
        variables_[instruction.result()] = instruction.result();
      }
    }
  }
  for (const Instruction instruction : module.section(spirv::Section::Functions)) {
    if (module.is_debug_info(instruction) || instruction.as<spirv::AccessChain>()) continue;
    if (callees.of(instruction.as<spirv::Call>()).is_marker()) continue;  // it only reads
    for (const Id operand : id_operands(instruction).subspan(plain_pointer(instruction) != 0 ? 1 : 0)) {
      if (const Id variable = variable_of(operand)) variables_[variable] = 0;
    }
  }
}

std::optional<Place> BlockVariables::accessed_by(Instruction instruction) const {
  return place_of(plain_pointer(instruction));
}

std::optional<Place> BlockVariables::place_of(Id pointer) const {
  const Id variable = variable_of(variable_of(pointer));
  if (variable == 0) return std::nullopt;
  if (pointer == variable) return Place{variable};
  const auto chain = module_.get<spirv::AccessChain>(pointer);
  const Place unknown{variable, Place::Part::Unknown};
  if (chain.base() != variable || chain.indices().size() != 1) return unknown;
  const std::optional<uint64_t> index = module_.constant_bits(chain.indices().front());
  if (!index || *index >> 32 != 0) return unknown;
  return Place{variable, Place::Part::Element, spirv::word(*index)};
}

bool BlockVariables::is_vector_or_scalar(Id variable) const {
  return shape_of(module_, module_.pointer_type_of(variable).pointee()).kind != spirv::Shape::Kind::Other;
}

std::optional<BlockVariables::Content> BlockVariables::content(const Place& place) const {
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

void BlockVariables::record_store(const Place& place, Id value) {
  Contents& contents = contents_[place.variable];
  if (place.part == Place::Part::Element) {
    contents.elements[place.element] = value;
  } else {
    contents = {place.part == Place::Part::Whole && is_vector_or_scalar(place.variable) ? value : 0, {}};
  }
}

void BlockVariables::record_load(const Place& place, Id value) {
  if (place.part != Place::Part::Unknown && !content(place)) record_store(place, value);
}

}  // namespace divscale::analysis
