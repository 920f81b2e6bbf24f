#pragma once

#include "emit/graph.h"
#include "support/hash.h"

namespace divscale::emit {

// One line of straight code. A Branch takes two: one opens its rare arm, and one closes it and is the value.
struct Line {
  NodePtr node;
  std::vector<uint32_t> operands;  // earlier lines; at an opening, the condition and the usual value
  bool opens_branch = false;
};

// A function's body in a fixed order, with equal expressions computed once.
struct Schedule {
  std::vector<Line> lines;
  uint32_t result = 0;
};

Schedule schedule(const Function& function);

// Adds the function's code, and that of its callees, to a hash.
void fingerprint(const Function& function, Hash& hash);

}  // namespace divscale::emit
