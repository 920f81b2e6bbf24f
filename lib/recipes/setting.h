#pragma once

#include <string_view>
#include <vector>
#include "softfloat/unpacked.h"

namespace divscale::recipes {

using namespace softfloat;

enum class ScaleRules : uint8_t { Hardware, Manual };

// What a recipe is asked for.
struct Setting {
  Format format;
  FloatMode mode = {};
  bool has_floats = false;  // the device's own, of this format
  bool trust_fma = false;
  ScaleRules scale_rules = ScaleRules::Hardware;
  unsigned detail = 0;  // the other width of a conversion or of ldexp, or a comparison's Relation

  // An operand as the mode reads it.
  Bits read(const Bits& x) const { return mode.flushes() ? format.flushed(x) : x; }
  Bits round(const Bits& sign, const Unpacked& x, Range range) const {
    return round_and_pack(format, mode, sign, x, range);
  }
};

// Calls a shared routine whose result and first operands are values of the format. It trusts nothing.
using RoutineBody = Bits (*)(const Setting& setting, const std::vector<Bits>& operands);
Bits call_routine(std::string_view name, const Setting& setting, RoutineBody body, const std::vector<Bits>& operands);

}  // namespace divscale::recipes
