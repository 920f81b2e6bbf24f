// The operations of native.comp, and what they return when they are exact.
#pragma once

#include "judge/checks/check.h"

namespace divscale::judge {

struct NativeOperation {
  std::string_view name;
  std::string_view function;
  size_t arity;
  Operands (Generator::*generate)();

  // None where SPIR-V leaves the result undefined. The slack is what the device's own instruction may be off by.
  std::optional<Answer> (*expect)(Oracle&, const Operands&);
};

// Throws if there is none.
const NativeOperation& native_operation(std::string_view name);

enum class Shape { scalar, vector };

// A check of a step on one operation. `adjust` turns the oracle's answer into what the step promises.
using Adjust = void (*)(const Oracle&, const Operands&, std::optional<Answer>&);
Check native_check(const Lowering& lowering, const std::string& group, std::string_view operation, Shape shape,
                   const Flags& flags, Adjust adjust);

void demand_exact(const Oracle& oracle, const Operands& x, std::optional<Answer>& answer);

}  // namespace divscale::judge
