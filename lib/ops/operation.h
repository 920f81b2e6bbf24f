#pragma once

#include <bitset>
#include "ops/table.h"

namespace divscale::ops {

// A row of the table.
struct Operation {
  uint8_t index = 0;

  bool operator==(const Operation&) const = default;
  constexpr const Row* operator->() const { return &table::rows[index]; }
};

using OperationSet = std::bitset<table::rows.size()>;

inline constexpr auto operations = [] {
  std::array<Operation, table::rows.size()> all;
  for (size_t index = 0; index < all.size(); ++index) all[index] = {static_cast<uint8_t>(index)};
  return all;
}();

constexpr std::optional<Operation> operation_named(std::string_view name) {
  for (const Operation operation : operations) {
    if (operation->name == name) return operation;
  }
  return std::nullopt;
}

// The operations that other code refers to by name.
inline constexpr Operation div_scale = operation_named("div_scale").value();
inline constexpr Operation div_scale_vcc = operation_named("div_scale_vcc").value();
inline constexpr Operation div_fmas = operation_named("div_fmas").value();
inline constexpr Operation div_fixup = operation_named("div_fixup").value();
inline constexpr Operation rcp = operation_named("rcp").value();
inline constexpr Operation add = operation_named("add").value();
inline constexpr Operation subtract = operation_named("subtract").value();
inline constexpr Operation mul = operation_named("mul").value();
inline constexpr Operation fma = operation_named("fma").value();
inline constexpr Operation div = operation_named("div").value();
inline constexpr Operation omod = operation_named("omod").value();
inline constexpr Operation saturate = operation_named("saturate").value();
inline constexpr Operation dot2 = operation_named("dot2").value();
inline constexpr Operation negate = operation_named("negate").value();
inline constexpr Operation abs = operation_named("abs").value();
inline constexpr Operation round = operation_named("round").value();
inline constexpr Operation round_even = operation_named("round_even").value();
inline constexpr Operation round_away = operation_named("round_away").value();
inline constexpr Operation cmp = operation_named("cmp").value();
inline constexpr Operation compare = operation_named("compare").value();
inline constexpr Operation widen = operation_named("widen").value();
inline constexpr Operation narrow = operation_named("narrow").value();

}  // namespace divscale::ops
