// Keeps a run's outputs off its inputs, and off each other. The path "-" is standard input or output.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace divscale::driver {

// Where a write to the path would land, behind every symbolic link, whether or not anything is there yet.
std::filesystem::path destination_of(const std::string& output);

bool would_overwrite(const std::string& output, const std::string& input);

struct RunFiles {
  std::vector<std::string> modules;     // which their own outputs may replace
  std::vector<std::string> references;  // device reports and files of flags
  std::string output;                   // each of these two may be empty
  std::string statistics;
};

// Throws a UsageError if the statistics would land on any other of the files, or the output on a reference.
void forbid_overwriting(const RunFiles& files);

}  // namespace divscale::driver
