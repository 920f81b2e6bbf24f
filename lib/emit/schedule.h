#pragma once

#include "emit/graph.h"
#include "support/hash.h"

namespace divscale::emit {

// One line of straight code. A Branch takes two: one opens its rare arm, and one closes it and is the value. A Fork has
// a third between them, which turns to its second arm.
struct Line {
  enum class Role : uint8_t {
    Value,  // of a Branch or a Fork: the line that started its last arm, and its two values
    Opens,  // the condition and, of a Branch, the usual value
    Turns,  // the opening, and the first arm's value
  };

  NodePtr node;
  std::vector<uint32_t> operands;  // earlier lines
  Role role = Role::Value;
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
