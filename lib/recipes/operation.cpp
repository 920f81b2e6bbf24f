#include "recipes/operation.h"

#include <array>

namespace divscale::recipes {
namespace {

struct OperationRow {
  std::string_view name;
  unsigned operands;
};

// In the order of the enumeration.
constexpr auto operation_rows = std::to_array<OperationRow>({
    {"div_scale", 3}, {"div_scale_vcc", 3}, {"div_fmas", 3},   {"div_fixup", 3}, {"rcp", 1},     {"mul", 2},
    {"fma", 3},       {"div", 2},           {"negate", 1},     {"abs", 1},       {"floor", 1},   {"ceil", 1},
    {"trunc", 1},     {"round_even", 1},    {"round_away", 1}, {"fract", 1},     {"round", 1},   {"add", 2},
    {"subtract", 2},  {"min", 2},           {"max", 2},        {"clamp", 3},     {"compare", 2}, {"sqrt", 1},
    {"ldexp", 2},     {"widen", 1},         {"narrow", 1},
});

}  // namespace

std::string_view name_of(Operation operation) { return operation_rows[static_cast<size_t>(operation)].name; }

std::optional<Operation> operation_named(std::string_view name) {
  for (size_t i = 0; i < operation_rows.size(); ++i) {
    if (operation_rows[i].name == name) return static_cast<Operation>(i);
  }
  return std::nullopt;
}

unsigned operand_count(Operation operation) { return operation_rows[static_cast<size_t>(operation)].operands; }

}  // namespace divscale::recipes
