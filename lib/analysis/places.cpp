#include "analysis/places.h"

namespace divscale::analysis {
namespace {

// Memory operands, such as Volatile, make an access more than plain.
Id plain_pointer(Instruction instruction) {
  const auto access = instruction.as<spirv::Access>();
  return access.has_memory_operands() ? 0 : access.pointer();
}

}  // namespace

Places::Places(const Module& module, const Callees& callees) : module_(module), variables_(module.id_limit()) {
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
    // A marker only reads, with its body or without.
    if (callees.of(instruction.as<spirv::Call>()).kind != Callee::Kind::Ordinary) continue;
    for (const Id operand : id_operands(instruction).subspan(plain_pointer(instruction) != 0 ? 1 : 0)) {
      if (const Id variable = variable_of(operand)) variables_[variable] = 0;
    }
  }
}

std::optional<Place> Places::accessed_by(Instruction instruction) const { return place_of(plain_pointer(instruction)); }

std::optional<Place> Places::place_of(Id pointer) const {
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

}  // namespace divscale::analysis
