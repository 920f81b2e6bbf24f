#pragma once

#include <string_view>

#include "emit/graph.h"
#include "spirv/instruction.h"

namespace divscale::emit {

// How a primitive is written in each language. In source text, $0 to $2 stand for the operands.
struct Spelling {
  spirv::Op opcode = spirv::Op::OpNop;
  GLSLstd450 extended = GLSLstd450Bad;  // for OpExtInst
  std::string_view glsl;
  std::string_view hlsl;  // empty where it is as in GLSL
};

// Empty for the primitives that are more than one instruction: constants, parameters, calls and branches.
Spelling spelling_of(Primitive primitive);

}  // namespace divscale::emit
