#include "driver/overwriting.h"

#include "driver/files.h"
#include "driver/log.h"
#include "support/text.h"

namespace divscale::driver {
namespace {

namespace fs = std::filesystem;

bool land_together(const std::string& first, const std::string& second) {
  if (first == "/dev/null" || second == "/dev/null") return false;
  const fs::path destination = destination_of(first);
  std::error_code error;
  return destination == destination_of(second) || fs::equivalent(destination, destination_of(second), error);
}

UsageError overwriting(const std::string& flag, const std::string& victim) {
  return UsageError{flag + " would overwrite " + printable(victim) + "; give it a file of its own"};
}

}  // namespace

// weakly_canonical alone stops at a dangling link, and at a descriptor's link to a pipe.
fs::path destination_of(const std::string& output) {
  constexpr int most_links = 40;
  std::error_code error;
  fs::path path = fs::absolute(output == "-" ? "/dev/stdout" : output, error);
  for (int links = 0; links < most_links; ++links) {
    const fs::path folder = fs::weakly_canonical(path.parent_path(), error);
    if (error) break;
    path = folder / path.filename();
    if (!fs::is_symlink(path, error)) break;
    path = folder / fs::read_symlink(path, error);
  }
  return path;
}

// A terminal or a socket may well be both read and written.
bool would_overwrite(const std::string& output, const std::string& input) {
  const fs::path source = input == "-" ? "/dev/stdin" : input;
  std::error_code error;
  return fs::is_regular_file(source, error) && fs::equivalent(output == "-" ? "/dev/stdout" : output, source, error);
}

void forbid_overwriting(const RunFiles& files) {
  for (const std::string& reference : files.references) {
    if (would_overwrite(files.output, reference)) throw overwriting("-o", input_name(reference));
  }
  if (files.statistics.empty()) return;
  for (const auto* inputs : {&files.modules, &files.references}) {
    for (const std::string& input : *inputs) {
      if (would_overwrite(files.statistics, input)) throw overwriting("--stats", input_name(input));
    }
  }
  if (files.output.empty() || !land_together(files.statistics, files.output)) return;
  if (land_together(files.output, "-")) throw UsageError("--stats and -o cannot both be standard output");
  throw overwriting("--stats", files.output);
}

}  // namespace divscale::driver
