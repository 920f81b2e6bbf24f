#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "divscale/divscale.h"
#include "ops/guest.h"
#include "ops/variant.h"
#include "selection/device.h"

namespace divscale::passes {

using ops::Denorm;
using ops::Denorms;
using ops::ModeSet;
using softfloat::float_widths;
using softfloat::is_float_width;
using softfloat::PerWidth;

// An entry point's execution model and name, which outlive an optimizer's renumbering.
using EntryPointKey = std::pair<uint32_t, std::string>;

// The numbers of marker calls, both ends included.
struct SiteRange {
  uint32_t first = 0;
  uint32_t last = 0;
};

struct Options {
  std::vector<divscale_step> steps;
  ops::Guest guest;
  selection::Claims claims;
  uint64_t profile_hash = 0;
  bool lacks_float_controls = false;
  bool use_device_features = false;
  bool fast = false;
  std::optional<SiteRange> exact_sites;
  bool any_nan = false;
  bool for_cross_compiler = false;
  recipes::ScaleRules scale_rules = recipes::ScaleRules::Hardware;
  bool fuse = true;
  bool require_fused = false;
  bool round_ties_away = false;
  std::map<EntryPointKey, PerWidth<Denorm>> remembered_modes;

  bool has_step(divscale_step step) const { return std::find(steps.begin(), steps.end(), step) != steps.end(); }

  // The subnormal mode that the options impose on the shader's own instructions.
  Denorm imposed_denorm(unsigned width) const { return guest.mode_at(width).denorm; }
};

}  // namespace divscale::passes
