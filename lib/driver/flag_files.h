// The files of -Oconfig=FILE.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace divscale::driver {

// The file that an argument names, if it is that flag.
std::optional<std::string> flag_file_of(const std::string& argument);

std::vector<std::string> read_flag_file(const std::string& path);

}  // namespace divscale::driver
