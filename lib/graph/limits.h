#pragma once

#include <cstddef>

// What keeps the analysis linear and its stack small. Past a limit, it knows less; it never errs. docs/division.md
// lists them for users.
namespace divscale::graph {

// A function is read in place of its calls if it only jumps forward, and is no larger and no deeper than this.
inline constexpr size_t most_inlined_instructions = 256;
inline constexpr unsigned deepest_inlining = 8;

// A function's graph may have a node for every two of its words. Beyond that, a module's functions share these.
inline constexpr size_t words_per_node = 2;
inline constexpr size_t spare_nodes = size_t{1} << 20;

// The budget for finding dominators and reaching stores: a share for each node, and a spare for the module.
inline constexpr size_t flow_steps_per_node = 4;
inline constexpr size_t spare_flow_steps = size_t{1} << 23;

// The analysis of facts may look at this many operands for each node.
inline constexpr size_t fact_inputs_per_node = 8;

// The largest array that is followed as a value.
inline constexpr unsigned most_value_words = 1024;

// For one view of the lanes: the conditions assumed, and the moves followed from one operand.
inline constexpr size_t most_assumptions = 16;
inline constexpr unsigned most_moves = 512;

}  // namespace divscale::graph
