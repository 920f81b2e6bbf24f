#pragma once

#include "recipes/amd_division.h"
#include "recipes/mode_set.h"
#include "recipes/operation.h"

namespace divscale::recipes {

// One variant of an exact operation.
struct Recipe {
  Operation operation;
  unsigned width;
  ModeSet modes;
  bool trust_fma = false;
  ScaleRules rules = ScaleRules::Hardware;
  std::optional<uint64_t> divisor = {};
};

// Clears whatever makes no difference to the code, so that equal code has one name.
Recipe normalized(Recipe recipe);

// A normalized recipe as a function on bits, named as in "div_f32_flush_fma". With mixed modes it takes the mode that
// applies as its last parameter.
emit::Function function_for(const Recipe& recipe);

// A hash of all the code that trusting Fma selects at a width.
uint64_t trust_fma_fingerprint(unsigned width);

}  // namespace divscale::recipes
