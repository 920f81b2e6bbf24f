#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace divscale::recipes {

enum class Operation : uint8_t {
  // The markers, with their operands in the markers' order.
  Scale,
  ScaleFlag,
  Fmas,
  Fixup,
  Rcp,
  Mul,
  Fma,
  Div,
  // On the sign bit alone, whatever the mode.
  Negate,
  Abs,
  // Rounding to an integer.
  Floor,
  Ceil,
  Trunc,
  RoundEven,
  RoundAway,
  Fract,
  // These exist only as controlled recipes.
  Round,
  Add,
  Subtract,
  Min,
  Max,
  Clamp,
  Compare,
  Sqrt,
  Ldexp,
  Widen,
  Narrow,
};

constexpr bool has_marker(Operation operation, unsigned width) {
  return operation <= Operation::Div && (width != 16 || operation >= Operation::Fixup);
}

// As in the markers' names: "div_scale".
std::string_view name_of(Operation operation);
std::optional<Operation> operation_named(std::string_view name);

// How many values it takes. Fmas takes a flag after them.
unsigned operand_count(Operation operation);

}  // namespace divscale::recipes
