#pragma once

#include "emit/graph.h"
#include "recipes/mode_set.h"
#include "recipes/operation.h"

namespace divscale::recipes {

inline constexpr std::string_view controlled_prefix = "controlled_";

// One of the device's own operations, held to a subnormal mode. Where an operand or the result is subnormal, or may
// have been flushed, the answer is the correctly rounded one. Elsewhere, and without a mode, it is the device's.
struct ControlledRecipe {
  Operation operation;
  unsigned width;  // of a conversion, the narrower one: only its subnormals can be seen
  ModeSet modes;
  unsigned variant;  // a conversion's wider width, the width of Ldexp's exponent, or a comparison's Relation
  RoundingSet roundings;
};

// A function on bits, named as in "controlled_add_f32_flush". After its operands it takes the subnormal
// mode that applies, if they are mixed, and then likewise the rounding.
emit::Function function_for(const ControlledRecipe& recipe);

}  // namespace divscale::recipes
