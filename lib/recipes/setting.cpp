#include "recipes/setting.h"

namespace divscale::recipes {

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
