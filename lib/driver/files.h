// Whole files in and out. The path "-" is standard input or output. Failures throw an Error that names the file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace divscale::driver {

// What to call an input in messages.
std::string input_name(const std::string& path);

std::string read_file(const std::string& path);

// At most the first `size` bytes.
std::string read_file_start(const std::string& path, size_t size);

// Replaces a regular file in one step, so that a failure or a kill leaves the old one whole, and keeps its permissions
// and any symbolic link to it. Devices and pipes are written to directly.
void write_file(const std::string& path, std::string_view bytes);

// Whether a file in a folder is one that write_file is still writing, or was killed over.
bool is_temporary_name(std::string_view name);

}  // namespace divscale::driver
