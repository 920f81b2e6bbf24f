#pragma once

#include "passes/device/environments.h"

namespace divscale::passes::device {

using ops::Candidate;

struct Choice {
  Candidate candidate = Candidate::Portable;
  std::string why_not_cheaper;
  bool compares_for_nans = false;
};

// The cheapest candidate that held, and is cheaper than `bound`. The variant says whether it has floats.
Choice choose(const Variant& variant, ops::Sights sights, const Environments& environments,
              Candidate bound = Candidate::Portable);

// Gives each site the cheapest code that the device was measured to be right with, and says which that is.
class Picker {
 public:
  explicit Picker(Context& context);

  const Choice& pick(const Variant& variant, spirv::Instruction site, ops::Sights sights, Candidate bound);

  bool trusts_fma(unsigned width) const { return doubts_of_fma_[width].empty(); }

  // For each helper that is emitted.
  void note_use(const Variant& granted);

 private:
  void explain(const std::string& problem, const Choice& choice, spirv::Instruction site);
  void mark(unsigned width);

  Context& context_;
  PerWidth<std::optional<Environments>> environments_;
  PerWidth<std::string> doubts_of_fma_;
  PerWidth<bool> is_marked_;
  PerWidth<bool> has_explained_fma_;
  std::map<std::pair<std::string, uint32_t>, Choice> choices_;  // by the problem's name, and all else that decides
  std::map<std::string, std::pair<size_t, size_t>> findings_;   // by reason: the index, and the count of sites
};

}  // namespace divscale::passes::device
