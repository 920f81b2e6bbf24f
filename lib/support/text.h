#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace divscale {

// Text from a module, made safe for a message: control characters and bytes that are not UTF-8 become \xNN, and a
// very long text is cut.
std::string printable(std::string_view text);

// Drops a prefix, and says whether the text had it.
inline bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// How many letters must be added, dropped or changed, for suggestions.
size_t edit_distance(std::string_view from, std::string_view to);

// In lower case, without a prefix.
std::string hexadecimal(uint64_t number);

}  // namespace divscale
