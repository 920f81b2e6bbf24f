#pragma once

#include "ops/mode_set.h"
#include "ops/operation.h"

namespace divscale::ops {

using recipes::Trust;

enum class Form : uint8_t {
  Exact,       // the same bits on every device
  Controlled,  // the device's own operation, held to a subnormal mode
};

// A form of an exact operation, the cheapest first.
enum class Candidate : uint8_t {
  Native,    // the device's own instruction, or the few that say the same
  Flushed,   // the same, on operands that are flushed first
  Guarded,   // the same, but for a rare branch where a subnormal may be involved
  Trusting,  // what --trust-ieee gives, with no branch
  Portable,
};

constexpr std::string_view name_of(Candidate candidate) {
  return std::array{"native", "flushed", "guarded", "trusting", "portable"}[static_cast<size_t>(candidate)];
}

inline constexpr std::string_view controlled_prefix = "controlled_";

// One way to compute an operation, and so one helper function.
struct Variant {
  Operation operation = {};
  unsigned width = 0;  // of a conversion, the narrower one
  ModeSet modes = {};
  std::optional<uint64_t> constant = {};  // the bits of the row's foldable operand, where they are known
  Form form = Form::Exact;
  std::array<Facts, most_operands> known = {};
  bool invites_folding = false;  // a driver may see what its operands are, and simplify it by looser rules
  Candidate candidate = Candidate::Portable;
  bool compares_for_nans = false;  // as was measured for the candidate
  unsigned detail = 0;
  bool has_floats = true;
  Trust trust = Trust::None;
  bool any_nan = false;
  recipes::ScaleRules scale_rules = recipes::ScaleRules::Hardware;
  bool may_be_reordered = false;  // by a compiler that has lost NoContraction
  bool on_host = false;

  bool operator==(const Variant&) const = default;
  bool knows_anything() const { return known != decltype(known){}; }
};

// Clears whatever makes no difference to the code, so that equal code has one name.
Variant normalized(Variant variant);

// A normalized variant as a function on bits, named as in "div_f32_flush_fma" or "controlled_add_f32_flush". After its
// operands it takes the bits of the subnormal mode that applies, if they are mixed, and then likewise the rounding's.
emit::Function function_for(const Variant& variant);

// The width of an operand or a result.
unsigned width_of(Carrier carrier, const Variant& variant);

// What is known of the result of an exact variant, which need not be normalized.
Facts facts_of_result(const Variant& variant);

}  // namespace divscale::ops
