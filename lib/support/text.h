#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace divscale {

// Text from a module, made safe for a message: control characters and bytes that are not UTF-8 become \xNN, and a
// very long text is cut.
std::string printable(std::string_view text);

// In lower case, without a prefix.
std::string hexadecimal(uint64_t number);

}  // namespace divscale
