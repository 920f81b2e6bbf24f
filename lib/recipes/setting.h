#pragma once

#include <string_view>
#include <vector>
#include "recipes/method.h"
#include "softfloat/unpacked.h"

namespace divscale::recipes {

using namespace softfloat;

enum class ScaleRules : uint8_t { Hardware, Manual };

// What a recipe is asked for.
struct Setting {
  Format format;
  FloatMode mode = {};
  bool has_floats = false;  // the module may use floats of this format
  Method method = Method::Portable;
  bool any_nan = false;  // a NaN result may have any bits
  ScaleRules scale_rules = ScaleRules::Hardware;
  unsigned detail = 0;            // the other width of a conversion or of ldexp, or a comparison's Relation
  bool may_be_reordered = false;  // so no result may depend on which float operations are joined, or in what order
  bool loses_specials = false;    // a compiler may assume that there are no NaNs, infinities or negative zeros
  bool on_host = false;           // the code runs on the host, where branches are cheap to compile
  bool shares_code = false;       // a module may have many helpers like this one

  bool trusts_fma() const { return method == Method::TrustFma; }

  // Whether a recipe may build on exact float operations that follow each other, and round to nearest.
  bool may_chain_floats() const { return mode.is_nearest() && !may_be_reordered; }

  Setting with(Denorm denorm) const {
    Setting other = *this;
    other.mode.denorm = denorm;
    return other;
  }

  // The same at another width. Operands of twice the width arrive flushed as their own mode says, so they are raw here.
  Setting at(const Format& other_format) const {
    Setting other = *this;
    other.format = other_format;
    return other;
  }
  Setting for_wider_operands() const { return at(Format(detail)).with(Denorm::Preserve); }

  // An operand as the mode reads it.
  Real read(const Real& x) const { return mode.flushes_inputs() ? format.flushed(x) : x; }
  Bool reads_zero(const Bits& x) const {
    return mode.flushes_inputs() ? format.is_zero_or_subnormal(x) : format.is_zero(x);
  }
  Unpacked unpack(const Bits& x, Range range) const {
    return softfloat::unpack(format, x, mode.flushes_inputs() ? Range::Normal : range);
  }

  Bits round(const Bits& sign, const Unpacked& x, Range range) const {
    return round_and_pack(format, mode, sign, x, range);
  }
  Bits overflow(const Bits& sign) const { return sign | overflowed(format, mode, sign); }

  // passed() turns a NaN operand into the result, quieting it if quiets() holds.
  bool quiets() const { return mode.switches.ieee && !any_nan; }
  Bits passed(const Bits& nan) const { return quiets() ? format.quiet(nan) : nan; }

  // The first of the operands that is a NaN; else the default NaN if the operation is invalid.
  Bits with_nans(std::initializer_list<Real> operands, const Bool& is_invalid, const Bits& otherwise) const;

  // For an operation that passes a NaN, and leaves zeros and infinities as they are.
  Bits with_special(const Real& x, const Bits& otherwise) const;
};

// Calls a shared routine whose result and first operands are values of the format. The routine is always portable.
using RoutineBody = Bits (*)(const Setting& setting, const std::vector<Bits>& operands);
Bits call_routine(std::string_view name, const Setting& setting, RoutineBody body, const std::vector<Bits>& operands);

}  // namespace divscale::recipes
