#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "divscale/divscale.h"
#include "recipes/mode_set.h"

namespace divscale::passes {

inline constexpr std::array<unsigned, 3> float_widths = {16, 32, 64};

constexpr bool is_float_width(unsigned width) { return width == 16 || width == 32 || width == 64; }

template <typename T>
class PerWidth {
 public:
  T& operator[](unsigned width) { return values_[width / 32]; }
  const T& operator[](unsigned width) const { return values_[width / 32]; }

 private:
  std::array<T, float_widths.size()> values_{};
};

using recipes::ModeSet;
using recipes::RoundingSet;

// An entry point's execution model and name, which outlive an optimizer's renumbering.
using EntryPointKey = std::pair<uint32_t, std::string>;

struct Options {
  std::vector<divscale_step> steps;
  PerWidth<ModeSet> denorm;         // empty: from the module
  PerWidth<ModeSet> device_denorm;  // what the device offers
  divscale_independence denorm_independence = DIVSCALE_INDEPENDENCE_ALL;
  PerWidth<bool> trust_fma;
  bool manual_scale_rules = false;
  bool fuse = true;
  bool require_fused = false;
  bool round_ties_away = false;
  std::map<EntryPointKey, PerWidth<ModeSet>> remembered_modes;
};

}  // namespace divscale::passes
