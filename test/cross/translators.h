// The translators that carry SPIR-V elsewhere. Each throws with the message of one that refuses a module.
#pragma once

#include "judge/program.h"

namespace divscale::judge {

// Through SPIRV-Cross, and back through glslang.
Words through_glsl(const Words& module);
Words through_hlsl(const Words& module);

std::string to_msl(const Words& module);

// As Device::run, but on wgpu, whose naga reads the module and writes the one that the driver gets.
std::vector<uint64_t> run_through_naga(const Words& module, std::vector<uint64_t> operands);

}  // namespace divscale::judge
