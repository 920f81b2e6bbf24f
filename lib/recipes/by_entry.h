#pragma once

#include "emit/graph.h"

namespace divscale::recipes {

struct Choice {
  uint32_t code;
  emit::Function function;
};

// For code that entry points share and disagree on: a function with one more parameter, last, which calls the choice
// with that code, or else the first. A driver keeps only one, once it has inlined. A lone choice stands for itself.
emit::Function by_entry(std::string name, std::vector<Choice> choices);

}  // namespace divscale::recipes
