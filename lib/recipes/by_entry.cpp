#include "recipes/by_entry.h"

#include <span>

#include "emit/values.h"

namespace divscale::recipes {

emit::Function by_entry(std::string name, std::vector<Choice> choices) {
  emit::Function function = choices.front().function;
  if (choices.size() == 1) return function;
  function.name = std::move(name);
  function.parameters.push_back(emit::Type::Word);
  function.body = [choices = std::move(choices)](const std::vector<emit::NodePtr>& parameters) {
    const std::vector operands(parameters.begin(), parameters.end() - 1);
    emit::NodePtr result = emit::call(choices.front().function, operands);
    for (const Choice& choice : std::span(choices).subspan(1)) {
      const emit::Bool is_chosen = emit::Uint(parameters.back()) == choice.code;
      result = emit::make(emit::Primitive::Branch, result->type,
                          {is_chosen.node, emit::call(choice.function, operands), result});
    }
    return result;
  };
  return function;
}

}  // namespace divscale::recipes
