// The names that every analysis uses.
#pragma once

#include "ops/callees.h"
#include "spirv/operands.h"

namespace divscale::graph {

using ops::Callee;
using ops::Callees;
using ops::Denorm;
using ops::Operation;
using spirv::Id;
using spirv::Instruction;
using spirv::Module;
using spirv::Op;
using spirv::Word;

}  // namespace divscale::graph
