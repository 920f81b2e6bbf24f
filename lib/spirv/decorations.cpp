#include "spirv/decorations.h"

namespace divscale::spirv {

std::unordered_map<Id, Decorate> decorated_with(const Module& module, spv::Decoration decoration) {
  std::unordered_map<Id, Decorate> found;
  const InstructionRange annotations = module.section(Section::Annotations);
  for (const Decorate decorate : annotations.only<Decorate>()) {
    if (decorate.is(decoration)) found.emplace(decorate.target(), decorate);
  }
  if (found.empty()) return found;
  for (const GroupDecorate through : annotations.only<GroupDecorate>()) {
    if (!found.contains(through.group())) continue;
    const Decorate decorate = found[through.group()];
    for (const Id target : through.targets()) found.emplace(target, decorate);
  }
  std::erase_if(found,
                [&](const auto& entry) { return module.definition(entry.first).opcode() == Op::OpDecorationGroup; });
  return found;
}

}  // namespace divscale::spirv
