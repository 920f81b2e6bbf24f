#pragma once

#include "spirv/module.h"

namespace divscale::passes::float_controls {

using spirv::Id;
using spirv::Instruction;
using spirv::Module;
using spirv::Op;

// The values and pointers that an instruction reads. Of an uncommon or unknown opcode, these are all the words that
// might be one.
std::span<const Id> id_operands(Instruction instruction);

// The instruction's words from its result id on, exclusive, with other values in place of its id_operands().
spirv::Words with_operands(Instruction instruction, std::span<const Id> operands);

// At least how often each id is read, by id.
std::vector<uint32_t> count_uses(const Module& module);

}  // namespace divscale::passes::float_controls
