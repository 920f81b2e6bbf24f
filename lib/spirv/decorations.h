#pragma once

#include <unordered_map>

#include "spirv/module.h"

namespace divscale::spirv {

// The ids that carry a decoration, directly or through a group, each with its OpDecorate.
std::unordered_map<Id, Decorate> decorated_with(const Module& module, spv::Decoration decoration);

}  // namespace divscale::spirv
