#pragma once

#include "analysis/bound.h"
#include "passes/float_controls/uses.h"

// What is known of values that no covered operation computes.
namespace divscale::passes::float_controls {

using analysis::Bound;

// Integers have bounds too, as the floats that their bits would be: emulators keep floats in integer registers.
Bound bound_of_global(const Module& module, Id id);

// Of an instruction that moves bits about or converts an integer, given the bounds of its id_operands().
Bound bound_of_move(const Module& module, Instruction instruction, std::span<const Bound> operands);

// Whether an instruction depends on nothing but its operands, and is defined for any of them.
bool is_pure(const Module& module, Instruction instruction);

}  // namespace divscale::passes::float_controls
