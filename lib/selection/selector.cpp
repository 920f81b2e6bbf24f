#include "selection/selector.h"

#include "selection/hiding.h"

namespace divscale::selection {
namespace {

// A shader's own conversions and ldexp have a second width, which no probe varies.
bool has_cheaper_code(const Variant& v) {
  return v.detail == 0 || v.operation == ops::compare || (v.method == Method::Portable && v.width == 16);
}

}  // namespace

Choice choose(const Variant& variant, const Device& device) {
  Choice choice{variant.method, ""};
  if (!has_cheaper_code(variant)) return choice;
  const bool may_be_fast = variant.may_be_fast && variant.modes.roundings == ops::Rounding::NearestEven;
  // A branch costs a driver more than it saves, among the hundreds of markers of a shader.
  const bool avoids_branches = variant.method == Method::Portable && (device.claims.profile || variant.may_be_fast);
  Variant cheaper = variant;
  for (const Method method : recipes::measured_methods) {
    cheaper.method = method;
    if (method == Method::Fast) cheaper.loses_specials = !device.can_keep_specials(device_width(cheaper));
    if (method > variant.method || (method == Method::Fast && !may_be_fast) || implementation_of(cheaper) == nullptr ||
        (avoids_branches && has_need(cheaper, ops::Branch)))
      continue;
    const std::string objection = device.objection(cheaper);
    if (objection.empty()) return {method, choice.why_not_cheaper, cheaper.loses_specials};
    // Most often every method meets the same objection, so it is given once.
    if (choice.why_not_cheaper.ends_with(objection)) continue;
    if (!choice.why_not_cheaper.empty()) choice.why_not_cheaper += "; ";
    choice.why_not_cheaper.append(name_of(method)).append(" ").append(objection);
  }
  if (choice.why_not_cheaper.empty()) choice.why_not_cheaper = "nothing is measured for its mode";
  return choice;
}

Variant suited_to(Variant variant, const facts::Operands& operands) {
  const ops::Operation operation = variant.operation;
  for (size_t i = 0; i < operation->arity(); ++i) {
    const ops::Carrier carrier = operation->operands[i].carrier;
    if (is_float(carrier)) variant.known[i] = known_of(operands[i], softfloat::Format(width_of(carrier, variant)));
  }
  if (const std::optional<size_t> position = operation->foldable_operand(); position && !variant.constant)
    variant.constant = operands[*position].constant;
  hide_operands(variant, operands);
  return normalized(variant);
}

}  // namespace divscale::selection
