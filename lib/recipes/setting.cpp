#include "recipes/setting.h"

namespace divscale::recipes {

Bits Setting::with_nans(std::initializer_list<Real> operands, const Bool& is_invalid, const Bits& otherwise) const {
  if (any_nan) {
    Bool is_nan = is_invalid;
    for (const Real& x : operands) is_nan = is_nan || format.is_nan(x);
    return select(is_nan, format.default_nan(), otherwise);
  }
  Bits result = select(is_invalid, format.default_nan(), otherwise);
  for (auto x = std::rbegin(operands); x != std::rend(operands); ++x)
    result = select(format.is_nan(*x), passed(*x), result);
  return result;
}

Bits Setting::with_special(const Real& x, const Bits& otherwise) const {
  return emit::first_match<Bits>(
      {{!format.is_finite(x), select(format.is_nan(x), passed(x), x)}, {reads_zero(x), format.sign(x)}}, otherwise);
}

Bits call_routine(std::string_view name, const Setting& setting, RoutineBody body, const std::vector<Bits>& operands) {
  const Setting s{setting.format, setting.mode};
  emit::Function routine{std::string(name) + s.format.suffix() + suffix_of(s.mode), s.format.bits_type(), {}, {}};
  routine.body = [s, body](const std::vector<emit::NodePtr>& parameters) {
    std::vector<Bits> values;
    values.reserve(parameters.size());
    for (const emit::NodePtr& parameter : parameters) values.push_back(Bits::from_node(parameter));
    return body(s, values).resized(s.format.words()).node();
  };
  std::vector<emit::NodePtr> arguments;
  for (const Bits& operand : operands) {
    arguments.push_back(operand.node());
    routine.parameters.push_back(arguments.back()->type);
  }
  return Bits::from_node(emit::call(std::move(routine), std::move(arguments)));
}

}  // namespace divscale::recipes
