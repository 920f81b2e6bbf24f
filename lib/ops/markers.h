// The names and signatures of markers.
#pragma once

#include <string>
#include "ops/guest.h"
#include "ops/variant.h"
#include "spirv/module.h"

namespace divscale::ops {

inline constexpr std::string_view marker_prefix = "amd_";

// What a name such as "amd_div_f32_flush" says.
struct Named {
  Operation operation;
  unsigned width = 0;  // of a conversion, the narrower one
  Suffix suffix = {};

  // The marker that this name stands for on a guest.
  Named for_guest(const Guest& guest) const;

  // mode_for has what the name and the options say. modes_for adds what they leave to the module, which has the modes
  // `inherited` at the marker's width and `wider` at twice that.
  FloatMode mode_for(const Guest& guest) const;
  ModeSet modes_for(const Guest& guest, const ModeSet& inherited = {}, const ModeSet& wider = {}) const;

  Variant variant(ModeSet modes = {}) const;
};

std::optional<Named> marker_named(std::string_view name);
std::string marker_name(const Named& marker);

// Every marker, without a suffix, in the table's order.
const std::vector<Named>& all_markers();

// Whether a function of this name must be a marker.
bool is_reserved_name(std::string_view name);

// The marker that an unknown name probably means, if it differs by a bad suffix, the width, or one misspelt word.
std::optional<std::string> marker_meant_by(std::string_view name);

bool has_marker_signature(const spirv::Module& module, spirv::FunctionType type, const Named& marker);
std::string describe_wrong_signature(const spirv::Module& module, spirv::FunctionType type, const Named& marker);

}  // namespace divscale::ops
