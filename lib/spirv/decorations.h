#pragma once

#include <unordered_map>

#include "spirv/module.h"

namespace divscale::spirv {

// The ids that carry a decoration, directly or through a group, each with its OpDecorate.
std::unordered_map<Id, Instruction> decorated_with(const Module& module, spv::Decoration decoration);

// Whether an OpDecorate of LinkageAttributes is an import. Its name starts at word 3.
inline bool is_import(Instruction linkage) { return linkage[linkage.size() - 1] == word(spv::LinkageType::Import); }

}  // namespace divscale::spirv
