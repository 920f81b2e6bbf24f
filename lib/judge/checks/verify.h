#pragma once

#include <map>

#include "judge/checks/check.h"

namespace divscale::judge {

struct VerifyOptions {
  Sample sample;
  std::vector<std::string> filters;
  bool trust_fma = false;  // runs the trusting code even where the device does not seem to deserve it
};

// Prints a table, and returns whether something ran and nothing was wrong.
bool verify(device::Device& device, const std::vector<Check>& rows, const VerifyOptions& options, std::ostream& out);

// Decides which rows a device cannot run.
class Gate {
 public:
  Gate(device::Device& device, bool trust_fma) : device_(device), trust_fma_(trust_fma) {}

  // Why a module is skipped, if it is.
  std::optional<std::string> obstacle(std::span<const uint32_t> words, const Format& format, bool trusts_fma,
                                      bool trusts_ieee);

 private:
  device::Device& device_;
  bool trust_fma_;
  std::map<std::pair<unsigned, bool>, std::optional<std::string>> distrust_;  // by width, and whether of IEEE
};

// Prints rows as they finish, and sums them up.
class Scoreboard {
 public:
  Scoreboard(std::ostream& out, const device::Info& info);

  void add(const std::string& name, const Outcome& outcome);
  void skip(const std::string& name, const std::string& reason);
  void fail(const std::string& name, const std::string& reason);

  bool has_failures() const { return failed_ != 0; }

  // Returns whether something ran and nothing was wrong.
  bool finish();

 private:
  std::ostream& out_;
  uint64_t cases_ = 0;
  uint64_t wrong_ = 0;
  size_t rows_ = 0;
  size_t failed_ = 0;
  size_t skipped_ = 0;
};

}  // namespace divscale::judge
