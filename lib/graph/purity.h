#pragma once

#include "graph/common.h"

namespace divscale::graph {

enum class Purity : uint8_t {
  None,        // it may have an effect, read another lane, or be undefined for some operands
  Pure,        // its result depends on its operands alone, but a driver may round it one way here and another there
  Repeatable,  // equal operands give equal bits
};

Purity purity_of(const Module& module, Instruction instruction);

}  // namespace divscale::graph
