// One question for a device: is this code right, where a driver sees this much of its operands?
#pragma once

#include "ops/candidate.h"
#include "ops/sight.h"
#include "probe/cases.h"

namespace divscale::probe {

using ops::Sight;
using ops::Sights;
using ops::Variant;

struct Question {
  Variant subject;
  Sight sight = Sight::Variables;
  std::vector<Variant> partners = {};  // that a chain joins it with
};

// Those that a site of the operation may need, and that can be measured.
Sights sights_to_try(ops::Operation operation);

// A sight takes several uses of the subject, and their results go into one word.
struct Trial {
  // None if the host cannot compute what to expect, which is a bug.
  static std::optional<Trial> of(const Question& question, std::span<const Case> cases);

  // Takes a case, and a zero that the driver cannot see.
  emit::Function function;
  std::vector<uint32_t> expected;  // by case
  size_t size = 0;                 // of the code, as a measure of a driver's time
};

}  // namespace divscale::probe
