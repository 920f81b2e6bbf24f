#include "selection/selector.h"

namespace divscale::selection {
namespace {

// Whether x is a constant of moderate size other than 1 or -1. Drivers rewrite those only in ways that keep the result.
bool is_everyday(const facts::Facts& x, const softfloat::Format& f) {
  const uint64_t magnitude = x.constant.value_or(0) & (f.sign_bit() - 1);
  return magnitude != f.one() && magnitude >= f.power_of_two(-f.bias() / 4) &&
         magnitude <= f.power_of_two(f.bias() / 4);
}

// Whether the driver may see this operand unhidden. `shown` has a bit for each earlier operand that is not hidden.
bool may_show(const Variant& v, const facts::Operands& x, size_t position, unsigned shown) {
  const ops::Operation operation = v.operation;
  const ops::Operand& operand = operation->operands[position];
  if (operand.selecting_bits != 0) return true;
  // NoContraction keeps sums and products apart, so only constants matter. A driver would fold two constants.
  if (operation->has(ops::Plain)) {
    const bool follows_constant = position == 1 && shown != 0 && x[0].constant;
    return x[position].is_opaque || (is_everyday(x[position], softfloat::Format(v.width)) && !follows_constant);
  }
  // Unary operations and legacy products compare their operands with constants, which a driver could fold.
  if (operation->arity() == 1 || operation->has(ops::SumOrProduct)) return false;
  if (!is_float(operand.carrier)) return x[position].constant.value_or(0) != 0;
  // A driver cannot simplify a comparison from one side's range or origin while the other side is hidden.
  return x[position].is_opaque && shown == 0;
}

unsigned operands_to_hide(const Variant& v, const facts::Operands& x) {
  if (hides_a_factor(v)) return x[0].is_opaque || x[1].is_opaque ? 0 : 1;
  unsigned shown = 0;
  unsigned hidden = 0;
  for (size_t i = 0; i < v.operation->arity() && relies_on_device(v.method); ++i)
    (may_show(v, x, i, shown) ? shown : hidden) |= 1U << i;
  return hidden;
}

}  // namespace

Choice choose(const Variant& variant, const Device& device) {
  Choice choice{variant.method, ""};
  // A conversion and the shader's own ldexp have a second width, which no probe varies.
  if (variant.detail != 0 && variant.operation != ops::compare) return choice;
  Variant cheaper = variant;
  for (const Method method : {Method::Native, Method::Flushed, Method::Guarded, Method::TrustIeee, Method::TrustFma}) {
    cheaper.method = method;
    if (method > variant.method || implementation_of(cheaper) == nullptr) continue;
    const std::string objection = device.objection(cheaper);
    if (objection.empty()) return {method, choice.why_not_cheaper};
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
  variant.hidden = static_cast<uint8_t>(operands_to_hide(variant, operands));
  return normalized(variant);
}

}  // namespace divscale::selection
