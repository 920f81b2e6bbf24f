#pragma once

#include <span>

#include "passes/passes.h"

// The steps and options. Every front end reads them from here, through the C API.
namespace divscale::api {

struct Stage {
  passes::Pass pass;
  bool needs_markers = false;
  bool ends_step = false;
};

struct StepRow {
  divscale_flag flag;
  std::span<const Stage> stages;
};

inline constexpr const char* mode_in_hexadecimal = "HEX";
inline constexpr const char* range_of_sites = "A-B";

struct OptionRow {
  divscale_flag flag;
  // `choice` is the value's position in the flag's list, for HEX the mode's bits, and for A-B the first number
  // in the high word and the last in the low.
  void (*set)(passes::Options& options, uint64_t choice);
};

std::span<const StepRow> steps();  // by divscale_step
std::span<const OptionRow> options();

}  // namespace divscale::api
