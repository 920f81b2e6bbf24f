#include "recipes/catalogue.h"

#include <algorithm>
#include <array>

#include "emit/schedule.h"
#include "recipes/by_entry.h"
#include "recipes/divide.h"
#include "recipes/multiply_add.h"
#include "recipes/to_integer.h"
#include "support/text.h"

namespace divscale::recipes {
namespace {

constexpr std::array operations_with_fma = {Operation::Fmas, Operation::Rcp, Operation::Mul, Operation::Fma,
                                            Operation::Div};

bool depends_on_mode(const Recipe& recipe) {
  switch (recipe.operation) {
    case Operation::ScaleFlag: return recipe.rules == ScaleRules::Manual;
    case Operation::Negate:
    case Operation::Abs:
    case Operation::Trunc:
    case Operation::RoundEven:
    case Operation::RoundAway: return false;
    default: return true;
  }
}

std::string name_of(const Recipe& recipe) {
  std::string name = std::string(name_of(recipe.operation)) + Format(recipe.width).suffix();
  if (depends_on_mode(recipe)) name += recipe.modes.suffix();
  if (recipe.rules == ScaleRules::Manual) name += "_manual";
  if (recipe.trust_fma) name += "_fma";
  if (recipe.divisor) name += "_by_" + hexadecimal(*recipe.divisor);
  return name;
}

emit::NodePtr build(const Recipe& recipe, const std::vector<emit::NodePtr>& parameters) {
  const Format f(recipe.width);
  const Setting s{f, {recipe.modes.has(ModeSet::flush) ? Denorm::Flush : Denorm::Preserve}, recipe.trust_fma};
  std::vector<Bits> x;
  for (size_t i = 0; i < operand_count(recipe.operation); ++i) x.push_back(f.from_parameter(parameters[i]));

  switch (recipe.operation) {
    case Operation::Scale: return div_scale(s, recipe.rules, x[0], x[1], x[2]).node();
    case Operation::ScaleFlag: return div_scale_flag(s, recipe.rules, x[1], x[2]).node;
    case Operation::Fmas: return div_fmas(s, x[0], x[1], x[2], Bool(parameters[3])).node();
    case Operation::Fixup: return div_fixup(s, x[0], x[1], x[2]).node();
    case Operation::Rcp: return divide(s, f.one(), x[0]).node();
    case Operation::Mul: return multiply(s, x[0], x[1]).node();
    case Operation::Fma: return multiply_add(s, x[0], x[1], x[2]).node();
    case Operation::Div:
      return (recipe.divisor ? divide_by_constant(s, x[0], *recipe.divisor) : divide(s, x[0], x[1])).node();
    case Operation::Negate: return (x[0] ^ f.sign_bit()).node();
    case Operation::Abs: return f.magnitude(x[0]).node();
    case Operation::Floor: return round_down(s, x[0]).node();
    case Operation::Ceil: return round_up(s, x[0]).node();
    case Operation::Trunc: return round_toward_zero(f, x[0]).node();
    case Operation::RoundEven: return round_ties_even(f, x[0]).node();
    case Operation::RoundAway: return round_ties_away(f, x[0]).node();
    case Operation::Fract: return fraction(s, x[0]).node();
    default: return nullptr;
  }
}

}  // namespace

Recipe normalized(Recipe recipe) {
  const Operation operation = recipe.operation;
  if (operation != Operation::Scale && operation != Operation::ScaleFlag) recipe.rules = ScaleRules::Hardware;
  recipe.trust_fma = recipe.trust_fma && recipe.width != 16 &&
                     std::count(operations_with_fma.begin(), operations_with_fma.end(), operation) != 0;
  if (recipe.divisor &&
      (operation != Operation::Div || !has_constant_recipe(Format(recipe.width), recipe.trust_fma, *recipe.divisor))) {
    recipe.divisor.reset();
  }
  if (operation == Operation::Rcp && recipe.width == 32) recipe.modes = {ModeSet::flush};  // as the hardware does
  const bool flushes = depends_on_mode(recipe) && recipe.modes.has(ModeSet::flush);
  const bool preserves = !flushes || recipe.modes.is_mixed();
  recipe.modes.bits = (flushes ? ModeSet::flush : 0) | (preserves ? ModeSet::preserve : 0);
  return recipe;
}

emit::Function function_for(const Recipe& recipe) {
  if (recipe.modes.is_mixed()) {
    std::vector<Choice> choices;
    for (const uint8_t mode : {ModeSet::preserve, ModeSet::flush}) {
      Recipe one = recipe;
      one.modes = {mode};
      choices.push_back({mode, function_for(one)});
    }
    return by_entry(name_of(recipe), std::move(choices));
  }
  const emit::Type value = Format(recipe.width).bits_type();
  std::vector<emit::Type> parameters(operand_count(recipe.operation), value);
  if (recipe.operation == Operation::Fmas) parameters.push_back(emit::Type::Bool);
  return {name_of(recipe), recipe.operation == Operation::ScaleFlag ? emit::Type::Bool : value, std::move(parameters),
          [recipe](const std::vector<emit::NodePtr>& nodes) { return build(recipe, nodes); }};
}

uint64_t trust_fma_fingerprint(unsigned width) {
  const Format f(width);
  Hash hash;
  for (const uint8_t mode : {ModeSet::preserve, ModeSet::flush}) {
    for (const Operation operation : operations_with_fma) {
      emit::fingerprint(function_for(normalized({operation, width, {mode}, true})), hash);
    }
    // One divisor for each of the constant recipes.
    for (const uint64_t divisor : {f.number(4, 0), f.number(15, 0), f.one() - 1}) {
      emit::fingerprint(function_for(Recipe{Operation::Div, width, {mode}, true, ScaleRules::Hardware, divisor}), hash);
    }
  }
  return hash.value();
}

}  // namespace divscale::recipes
