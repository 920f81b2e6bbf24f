#pragma once

#include "analysis/bound.h"
#include "analysis/uses.h"

// What is known of values that no covered operation computes.
namespace divscale::analysis {

// Integers have bounds too, as the floats that their bits would be: emulators keep floats in integer registers.
Bound bound_of_global(const Module& module, Id id);

// Of an instruction that moves bits about or converts an integer, given the bounds of its id_operands().
Bound bound_of_move(const Module& module, Instruction instruction, std::span<const Bound> operands);

}  // namespace divscale::analysis
