// One question for a device: is this code right in programs of this kind?
#pragma once

#include "ops/variant.h"
#include "probe/cases.h"

namespace divscale::probe {

using ops::Variant;

enum class TrialKind : uint8_t {
  Alone,     // once, on all the boundary cases
  Operands,  // on constants, on one value twice, with input modifiers, and with AMD's NaNs
  Chains,    // in short programs with the code of other operations, drawn from a seed
};

// The width of the cases that a variant is tried on.
inline unsigned operand_width(const Variant& v) {
  return v.operation->operands[0].carrier == ops::Carrier::Wider ? v.detail : v.width;
}

struct Question {
  Variant tested;
  TrialKind kind = TrialKind::Alone;
  std::vector<Variant> partners = {};  // the other operations in a chain

  std::string name() const;
};

// The programs that answer a question. Their results all go into one word.
struct Trial {
  // None if the host cannot compute what to expect, which is a bug.
  static std::optional<Trial> of(const Question& question, std::span<const Case> cases);

  emit::Function function;         // takes a case, and a zero from the buffer
  std::vector<uint32_t> expected;  // by case
  size_t size = 0;                 // of the code, as a measure of a driver's time
};

}  // namespace divscale::probe
