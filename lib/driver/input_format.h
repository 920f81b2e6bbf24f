// Tells a binary module from assembly by content, and says what anything else looks like.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace divscale::driver {

using Words = std::vector<uint32_t>;

struct Assembly {
  std::string text;
};

// A binary's words in the host's byte order, or assembly as UTF-8. Throws an Error for other content.
std::variant<Words, Assembly> decode_input(std::string_view bytes);

// Whether a file that starts like this is meant as a module.
bool starts_like_module(std::string_view bytes);

std::string little_endian_bytes(const Words& words);

}  // namespace divscale::driver
