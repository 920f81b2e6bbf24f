#include "driver/flag_files.h"

#include <sstream>

#include "driver/files.h"
#include "driver/log.h"
#include "driver/text_encoding.h"

namespace divscale::driver {

std::optional<std::string> flag_file_of(const std::string& argument) {
  constexpr std::string_view prefix = "-Oconfig=";
  return argument.starts_with(prefix) ? std::optional(argument.substr(prefix.size())) : std::nullopt;
}

std::vector<std::string> read_flag_file(const std::string& path) {
  std::vector<std::string> flags;
  std::istringstream text(decode_text(read_file(path)));
  for (std::string word; text >> word;) {
    if (flag_file_of(word)) throw UsageError("-Oconfig cannot be used inside its own file");
    if (word.starts_with('#')) {
      std::getline(text, word);
    } else {
      flags.push_back(word);
    }
  }
  return flags;
}

}  // namespace divscale::driver
