#include "driver/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

#include "driver/interrupts.h"
#include "driver/log.h"
#include "support/text.h"

namespace divscale::driver {
namespace {

namespace fs = std::filesystem;

constexpr size_t largest_file = size_t{1} << 30;
constexpr const char* temporary_prefix = ".divscale-";
constexpr const char* temporary_suffix = ".tmp";

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

void check_call(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

File open_file(const fs::path& path, const char* mode) {
  File file(std::fopen(path.string().c_str(), mode));
  check_call(file != nullptr);
  return file;
}

void close_file(File file) { check_call(std::fclose(file.release()) == 0); }

std::FILE* in_binary_mode(std::FILE* stream) {
#ifdef _WIN32
  _setmode(_fileno(stream), _O_BINARY);
#endif
  return stream;
}

void sync_to_disk(std::FILE* file) {
#ifdef _WIN32
  check_call(_commit(_fileno(file)) == 0);
#else
  check_call(fsync(fileno(file)) == 0 || errno == EINVAL);
#endif
}

bool is_writable(const fs::path& path) {
#ifdef _WIN32
  return _waccess(path.c_str(), 2) == 0;
#else
  return access(path.c_str(), W_OK) == 0;
#endif
}

std::string read_stream(std::FILE* stream, size_t limit) {
  std::string bytes;
  std::array<char, 16384> block{};
  while (const size_t size = std::fread(block.data(), 1, std::min(block.size(), limit - bytes.size()), stream)) {
    bytes.append(block.data(), size);
  }
  check_call(std::ferror(stream) == 0);
  return bytes;
}

void write_stream(std::FILE* stream, std::string_view bytes) {
  check_call(std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0);
}

// The regular file, existing or not, that a path leads to. None for a device, a pipe, or a name for an open
// descriptor such as /dev/stdout, whose owner would not see a replacement.
std::optional<fs::path> replaceable_target(fs::path path) {
  if (const fs::file_status status = fs::status(path); fs::exists(status) && !fs::is_regular_file(status)) return {};
  for (;; path = path.parent_path() / fs::read_symlink(path)) {
    const std::string folder = fs::weakly_canonical(fs::absolute(path).parent_path()).generic_string();
    if (folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"))) return {};
    if (!fs::is_symlink(path)) return path;
  }
}

void replace_file(const fs::path& target, std::string_view bytes) {
  const fs::file_status old = fs::status(target);
  if (fs::exists(old)) check_call(is_writable(target));

  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  if (fs::is_directory(folder) && !is_writable(folder)) {
    throw Error(target.string(), "cannot write the file: its folder, " + printable(folder.string()) +
                                     ", is not writable, and a file is replaced through a temporary one beside it");
  }

  std::random_device random;
  const std::string name = temporary_prefix + hexadecimal(uint64_t{random()} << 32 | random()) + temporary_suffix;
  const fs::path temporary = folder / name;
  const DeferredInterrupts deferred;
  File file = open_file(temporary, "wbx");
  std::error_code ignored;
  try {
    if (fs::exists(old)) fs::permissions(temporary, old.permissions() & fs::perms::all, ignored);
    write_stream(file.get(), bytes);
    if (fs::exists(old)) sync_to_disk(file.get());
    close_file(std::move(file));
    if (DeferredInterrupts::any_waits()) throw std::system_error(std::make_error_code(std::errc::interrupted));
    fs::rename(temporary, target);
  } catch (...) {
    file = nullptr;
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string read_file_start(const std::string& path, size_t size) {
  try {
    return path == "-" ? read_stream(in_binary_mode(stdin), size) : read_stream(open_file(path, "rb").get(), size);
  } catch (const std::system_error& error) {
    throw Error(input_name(path), "cannot read the file: " + error.code().message());
  }
}

std::string read_file(const std::string& path) {
  std::error_code no_size;
  const bool known_too_large = path != "-" && fs::file_size(path, no_size) > largest_file && !no_size;
  if (!known_too_large) {
    std::string bytes = read_file_start(path, largest_file + 1);
    if (bytes.size() <= largest_file) return bytes;
  }
  throw Error(input_name(path), "the file is larger than the limit of 1 GiB");
}

void write_file(const std::string& path, std::string_view bytes) {
  try {
    if (path == "-") {
      write_stream(in_binary_mode(stdout), bytes);
    } else if (const std::optional<fs::path> target = replaceable_target(path)) {
      replace_file(*target, bytes);
    } else {
      File file = open_file(path, "ab");
      write_stream(file.get(), bytes);
      close_file(std::move(file));
    }
  } catch (const std::system_error& error) {
    throw Error(path == "-" ? "<stdout>" : path, "cannot write the file: " + error.code().message());
  }
}

bool is_temporary_name(std::string_view name) {
  return name.starts_with(temporary_prefix) && name.ends_with(temporary_suffix);
}

}  // namespace divscale::driver
