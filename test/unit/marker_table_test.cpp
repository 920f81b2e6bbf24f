// The manual's table of markers is written here, from the library's list. A failure prints what it should be.
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "divscale/divscale.hpp"

namespace divscale::marker_table_test {
namespace {

struct TableRow {
  std::string signature;
  std::string widths{};
  std::string unproven{};
};

// T and W stand for a marker's width, unless it has two or its name does not end in it.
TableRow row_for(const divscale_marker& marker) {
  const divscale_value first = marker.operands[0];
  const std::string width = std::to_string(first.width);
  std::string name = marker.name;
  const bool is_generic = first.kind == DIVSCALE_VALUE_FLOAT &&
                          (marker.result.kind != DIVSCALE_VALUE_FLOAT || marker.result.width == first.width);
  if (is_generic) name.replace(name.size() - width.size(), width.size(), "W");
  const auto type = [&](divscale_value value) -> std::string {
    if (value.kind != DIVSCALE_VALUE_FLOAT) return value.kind == DIVSCALE_VALUE_FLAG ? "F" : "I";
    return is_generic ? "T" : "f" + std::to_string(value.width);
  };
  std::string signature = type(marker.result) + ' ' + name + '(';
  for (size_t i = 0; i < marker.operand_count; ++i)
    signature += (i == 0 ? "" : ", ") + type(marker.operands[i]) + ' ' + marker.operands[i].name;
  const std::string lacking = is_generic ? width : "none";
  return {signature + ')', is_generic ? width : "", marker.has_hardware_results != 0 ? "" : lacking};
}

std::string marker_table() {
  std::vector<TableRow> rows;
  const auto join = [](std::string& list, const std::string& item) {
    list += list.empty() || item.empty() ? item : ", " + item;
  };
  for (const divscale_marker& marker : markers()) {
    const TableRow row = row_for(marker);
    if (rows.empty() || rows.back().signature != row.signature) rows.push_back({row.signature});
    join(rows.back().widths, row.widths);
    join(rows.back().unproven, row.unproven);
  }
  std::string text = "| Marker | `W` | Results from hardware |\n|---|---|---|\n";
  for (const auto& [signature, widths, unproven] : rows) {
    std::string evidence = unproven.empty() ? "Yes" : "Not at " + unproven;
    if (!unproven.empty() && (unproven == widths || widths.empty())) evidence = "No";
    text.append("| `").append(signature).append("` | ").append(widths).append(" | ").append(evidence).append(" |\n");
  }
  return text;
}

TEST(Manual, HasTheLibrarysTableOfMarkers) {
  std::ifstream page(DIVSCALE_DOCS "/markers.md");
  const std::string text(std::istreambuf_iterator<char>(page), {});
  EXPECT_NE(text.find(marker_table() + '\n'), std::string::npos) << '\n' << marker_table();
}

}  // namespace
}  // namespace divscale::marker_table_test
