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
  unsigned detail = 0;    // the other width of a conversion or of ldexp, or a comparison's Relation
  bool on_host = false;   // where a branch costs nothing to compile
  bool has_read = false;  // the operands are flushed already

  // An operand as the mode reads it.
  Bits read(const Bits& x) const { return mode.flushes() && !has_read ? format.flushed(x) : x; }
  Bool reads_zero(const Bits& x) const { return mode.flushes() ? format.is_zero_or_subnormal(x) : format.is_zero(x); }
  Unpacked unpack(const Bits& x, Range range) const {
    return softfloat::unpack(format, x, mode.flushes() ? Range::Normal : range);
  }
  Bits round(const Bits& sign, const Unpacked& x, Range range) const {
    return round_and_pack(format, mode, sign, x, range);
  }
};

// Calls a shared routine whose result and first operands are values of the format. It trusts nothing.
using RoutineBody = Bits (*)(const Setting& setting, const std::vector<Bits>& operands);
Bits call_routine(std::string_view name, const Setting& setting, RoutineBody body, const std::vector<Bits>& operands);

}  // namespace divscale::recipes
