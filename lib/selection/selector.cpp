#include "selection/selector.h"

#include "selection/hiding.h"

namespace divscale::selection {
namespace {

// A shader's own conversions and ldexp have a second width, which no probe varies.
bool has_cheaper_code(const Variant& v) {
  return v.detail == 0 || v.operation == ops::compare || (v.method == Method::Portable && v.width == 16);
}

// Most often every method meets the same objection, so it is given once.
void add_objection(Objection& all, Method method, const Objection& one) {
  if (all.reason.ends_with(one.reason)) return;
  all.reason.append(all ? "; " : "").append(name_of(method)).append(" ").append(one.reason);
  if (all.remedy.empty() || (all.gap.empty() && !one.gap.empty())) all.remedy = one.remedy;
  if (all.gap.empty()) {
    all.gap = one.gap;
    all.spares_fast = one.spares_fast;
  }
}

// For a variant that no objection kept from a cheaper method.
const char* why_none_is_cheaper(const Variant& variant, bool avoided_a_branch) {
  if (avoided_a_branch) return "its cheaper code has a branch, which is slow to compile";
  if (variant.modes.roundings != ops::Rounding::NearestEven && variant.operation->has(Method::Native))
    return "it has no cheaper code for a rounding other than to nearest";
  return "it has no cheaper code for its width and mode";
}

}  // namespace

Choice choose(const Variant& variant, const Device& device) {
  if (variant.must_be_portable) return {Method::Portable, {"--exact-sites names it"}};
  if (!has_cheaper_code(variant)) return {variant.method, {why_none_is_cheaper(variant, false)}};
  const bool may_be_fast = variant.may_be_fast && variant.modes.roundings == ops::Rounding::NearestEven;
  // A branch costs a driver more than it saves, among the hundreds of markers of a shader.
  const bool avoids_branches = variant.method == Method::Portable && (device.claims.profile || variant.may_be_fast);
  bool avoided_a_branch = false;
  Objection objections;
  Variant cheaper = variant;
  for (const Method method : recipes::measured_methods) {
    cheaper.method = method;
    if (method == Method::Fast) cheaper.loses_specials = !device.can_keep_specials(device_width(cheaper));
    if (method > variant.method || (method == Method::Fast && !may_be_fast) || implementation_of(cheaper) == nullptr)
      continue;
    if (avoids_branches && has_need(cheaper, ops::Branch)) {
      avoided_a_branch = true;
      continue;
    }
    const Objection objection = device.objection(cheaper);
    if (!objection) return {method, objections, cheaper.loses_specials};
    add_objection(objections, method, objection);
  }
  return {variant.method, objections ? objections : Objection{why_none_is_cheaper(variant, avoided_a_branch)}};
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
