#pragma once

#include <array>
#include <string>
#include <vector>

#include "divscale/divscale.h"

namespace divscale::passes {

struct Diagnostic {
  divscale_diagnostic_code code;
  std::string message;

  divscale_severity severity() const {
    if (code == DIVSCALE_DIAGNOSTIC_FAILED) return DIVSCALE_SEVERITY_ERROR;
    const bool is_note = code == DIVSCALE_DIAGNOSTIC_NO_MARKERS || code == DIVSCALE_DIAGNOSTIC_PORTABLE_UNDER_RTZ;
    return is_note ? DIVSCALE_SEVERITY_NOTE : DIVSCALE_SEVERITY_WARNING;
  }
};

struct Finding {
  divscale_finding_kind kind;
  uint32_t id;
  std::string reason;
  std::string remedy;
  std::string file;
  uint32_t line;
  uint64_t count = 1;
};

inline constexpr size_t counter_count = DIVSCALE_COUNTER_PORTABLE + 1;

// These sum up a module, so a second step would only repeat them with other counts.
constexpr bool comes_once_a_module(divscale_diagnostic_code code) {
  return code == DIVSCALE_DIAGNOSTIC_LEFT_TO_DEVICE || code == DIVSCALE_DIAGNOSTIC_NOT_COVERED;
}

// Everything that a run produces besides the output module.
struct Report {
  std::vector<Diagnostic> diagnostics;
  std::vector<Finding> findings;
  std::vector<std::string> requirements;
  std::array<uint64_t, counter_count> counters{};

  // Says each thing once, however many steps notice it.
  void say(divscale_diagnostic_code code, std::string message) {
    for (const Diagnostic& earlier : diagnostics) {
      if (earlier.message == message || (earlier.code == code && comes_once_a_module(code))) return;
    }
    diagnostics.push_back({code, std::move(message)});
  }
};

}  // namespace divscale::passes
