// The facts of an operation's result, from those of its operands.
#pragma once

#include "facts/facts.h"
#include "ops/variant.h"

namespace divscale::facts {

using Operands = std::array<Facts, ops::most_operands>;

// Where no operand and no result can be subnormal, every device and every mode agree, and the device's own instruction
// needs no test. Returns the facts of its result there, and none elsewhere.
std::optional<Facts> result_clear_of_subnormals(ops::Operation operation, const Format& format, const Operands& x);

// The facts of the result of the code that is emitted for a variant.
Facts result_of(const ops::Variant& variant, const Operands& x);

}  // namespace divscale::facts
