#pragma once

#include "passes/context.h"

namespace divscale::passes {

// A pass reads a module and records edits. A step is one pass or several, each on the output of the one before.
using Pass = MaybeFailure (*)(Context& context);

// Neither pass changes the module. count_markers notes if there are no markers. find_exposed_markers counts them too,
// and reports those that an optimizer would inline or fail on.
MaybeFailure count_markers(Context& context);
MaybeFailure find_exposed_markers(Context& context);

// Adds the execution modes and capabilities that make the steps' code cheaper. It runs ahead of them all.
MaybeFailure declare_features(Context& context);

// Fuses division sequences, makes the native steps of the others exact, and gives every other call of a marker its
// code.
MaybeFailure lower_markers(Context& context);

MaybeFailure make_rounding_exact(Context& context);
MaybeFailure make_division_exact(Context& context);
MaybeFailure make_fma_exact(Context& context);

// Replaces the Denorm execution modes with tests on bits.
MaybeFailure lower_float_controls(Context& context);

// Keeps a long shader within SwiftShader's stack frame. It follows each step that changed the module.
MaybeFailure split_long_blocks(Context& context);

}  // namespace divscale::passes
