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
};

inline constexpr size_t counter_count = DIVSCALE_COUNTER_MEASURED + 1;

// Everything that a run produces besides the output module.
struct Report {
  std::vector<Diagnostic> diagnostics;
  std::vector<Finding> findings;
  std::vector<std::string> requirements;
  std::array<uint64_t, counter_count> counters{};

  // Says each thing once, however many steps notice it.
  void say(divscale_diagnostic_code code, std::string message) {
    for (const Diagnostic& earlier : diagnostics) {
      if (earlier.message == message) return;
    }
    diagnostics.push_back({code, std::move(message)});
  }
};

}  // namespace divscale::passes
