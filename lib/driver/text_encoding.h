#pragma once

#include <string>
#include <string_view>

namespace divscale::driver {

// Text as editors and shells save it (UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, with any line ends),
// as UTF-8 with line feeds. Anything else passes as bytes.
std::string decode_text(std::string_view bytes);

}  // namespace divscale::driver
