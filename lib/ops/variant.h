#pragma once

#include "ops/mode_set.h"
#include "ops/operation.h"
#include "recipes/opaque_zero.h"

namespace divscale::ops {

// One way to compute an operation, and so one helper function.
struct Variant {
  Operation operation = {};
  unsigned width = 0;  // of a conversion, the narrower one
  ModeSet modes = {};
  std::optional<uint64_t> constant = {};  // the bits of the row's foldable operand, where they are known
  Method method = Method::Portable;
  unsigned detail = 0;  // see Setting::detail
  std::array<Known, most_operands> known = {};
  // A bit for each operand that is mixed with the opaque zero, or else multiplied by a one that is. See
  // selection/hiding.h.
  uint8_t hidden = 0;
  uint8_t multiplied = 0;
  bool has_floats = true;
  bool any_nan = false;
  recipes::ScaleRules scale_rules = recipes::ScaleRules::Hardware;
  bool may_be_reordered = false;  // by a compiler that has lost NoContraction
  bool loses_specials = false;    // SignedZeroInfNanPreserve cannot be declared
  bool may_be_fast = false;       // --fast applies to it, so the selector may choose Method::Fast
  bool must_be_portable = false;  // --exact-sites names its call
  bool on_host = false;

  bool operator==(const Variant&) const = default;
  bool knows_anything() const { return known != decltype(known){}; }
};

// Besides the opaque zero, a variant's code may read these globals, where entry points share it and disagree on a mode.
constexpr size_t denorm_global(unsigned width) { return width; }
constexpr size_t rounding_global(unsigned width) { return width + 1; }

// Parts of a helper's name from which a later run can tell its method.
inline constexpr std::string_view controlled_prefix = "controlled_";
inline constexpr std::string_view hiding_infix = "_hiding";

// The entry of the row's list that serves the variant's method. Null if there is none whose needs the mode and the
// width meet.
const Implementation* implementation_of(const Variant& variant);

// Clears whatever makes no difference to the code, so that equal code has one name.
Variant normalized(Variant variant);

// A normalized variant as a function on bits, named as in "div_f32_flush_fma" or "controlled_add_f32_flush".
emit::Function function_for(const Variant& variant);

// The width of an operand or a result.
unsigned width_of(Carrier carrier, const Variant& variant);

// Whether the variant's implementation lists this need.
bool has_need(const Variant& variant, Need need);

// The width of the device's floats that the variant's code computes with.
unsigned device_width(const Variant& variant);

// Whether the method is TrustFma, with code that needs a hidden factor.
bool hides_a_factor(const Variant& variant);

// Whether the mode leaves no subnormal result.
bool flushes_result(const Variant& variant);

}  // namespace divscale::ops
