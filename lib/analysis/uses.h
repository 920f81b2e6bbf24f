#pragma once
#include "analysis/common.h"

namespace divscale::analysis {

// The instruction's words from its result id on, exclusive, with other values in place of its id_operands().
spirv::Words with_operands(Instruction instruction, std::span<const Id> operands);

// At least how often each id is read, by id.
std::vector<uint32_t> count_uses(const Module& module);

// The offset of the last store through each pointer or to a part of what it points to, by id; 0 without one.
std::vector<uint32_t> find_last_stores(const Module& module);

// A guess at the offset where a value last changes: that of its definition or, of a load, that of the last store.
uint32_t written_at(const Module& module, const std::vector<uint32_t>& last_stores, Id value);

}  // namespace divscale::analysis
