#include "analysis/uses.h"

namespace divscale::analysis {
namespace {

// 0 for an undefined one.
Id base_of(const Module& module, Id pointer) {
  const auto chain = module.get<spirv::AccessChain>(pointer);
  return module.definition(chain ? chain.base() : pointer).result();
}

}  // namespace

spirv::Words with_operands(Instruction instruction, std::span<const Id> operands) {
  const std::span<const spirv::Word> old = instruction.operands();
  spirv::Words words(old.begin(), old.end());
  if (!operands.empty()) {
    std::copy(operands.begin(), operands.end(), words.begin() + (id_operands(instruction).data() - old.data()));
  }
  return words;
}

std::vector<uint32_t> count_uses(const Module& module) {
  std::vector<uint32_t> uses(module.id_limit());
  for (const Instruction instruction : module.section(spirv::Section::Functions)) {
    for (const Id id : id_operands(instruction)) {
      if (id < uses.size()) ++uses[id];
    }
  }
  return uses;
}

std::vector<uint32_t> find_last_stores(const Module& module) {
  std::vector<uint32_t> offsets(module.id_limit());
  for (const spirv::Access access : module.section(spirv::Section::Functions).only<spirv::Access>()) {
    if (!access.is_load()) offsets[base_of(module, access.pointer())] = module.offset(access);
  }
  return offsets;
}

uint32_t written_at(const Module& module, const std::vector<uint32_t>& last_stores, Id value) {
  const Instruction definition = module.definition(value);
  if (!definition) return 0;
  const auto load = definition.as<spirv::Access>();
  const uint32_t stored = load ? last_stores[base_of(module, load.pointer())] : 0;
  return stored != 0 ? stored : module.offset(definition);
}

}  // namespace divscale::analysis
