// Each step has the set of values that it may take, and the oracle is asked of every combination.
#include "judge/programs/answers.h"

#include <algorithm>

namespace divscale::judge::programs {
namespace {

// Empty where it may be anything.
using Values = std::vector<Encoding>;

constexpr size_t most_values = 12;

void include(Values& values, Encoding x) {
  if (std::find(values.begin(), values.end(), x) == values.end()) values.push_back(x);
}

Values either(Values first, const Values& second) {
  if (first.empty() || second.empty()) return {};
  for (const Encoding x : second) include(first, x);
  return first;
}

Values chosen(const Values& flag, const Values& if_set, const Values& if_clear) {
  if (flag.size() != 1) return either(if_set, if_clear);
  return flag[0] != 0 ? if_set : if_clear;
}

// Four NaNs stand for all: each sign, quiet and signalling, with payloads that differ in every bit.
Values loosened(const Format& f, const Values& values, bool loses_zero_signs) {
  Values loose;
  for (const Encoding x : values) {
    if (f.is_nan(x)) {
      for (const Encoding fraction :
           {f.quiet_bit(), f.quiet_bit() - 1, f.sign_bit() | 1, f.sign_bit() | f.fraction_mask()})
        include(loose, f.infinity() | fraction);
      continue;
    }
    include(loose, x);
    if (loses_zero_signs && f.is_zero(x)) include(loose, x ^ f.sign_bit());
  }
  return loose;
}

class Evaluation {
 public:
  Evaluation(const Operands& operands, const Lowering& lowering, Carriers carriers, const MarkerResult& result)
      : operands_(operands), lowering_(lowering), carriers_(carriers), result_(result) {}

  const Values& result_of(const MarkerProgram& program) {
    values_.reserve(program.steps.size());
    for (const Step& step : program.steps) {
      Values values = routed(step);
      values_.push_back(is_misread_choice(step) ? loosened(f32, values, true) : std::move(values));
      const auto varies = [&](size_t input) { return varies_[input]; };
      varies_.push_back(step.action == Action::operand || std::any_of(step.inputs.begin(), step.inputs.end(), varies));
    }
    return values_.back();
  }

 private:
  using Inputs = std::array<const Values*, std::tuple_size_v<Operands>>;

  // Mesa 22 takes a choice between the words of a zero and a one for a flag converted to a float, and gives the zero
  // the sign of the one. That happens without any marker, in code that the library leaves as it is.
  bool is_misread_choice(const Step& step) const {
    const bool is_choice =
        step.action == Action::select || (step.action == Action::copy && step.route == Route::branch);
    if (!is_choice || step.type != type_of(f32)) return false;
    const auto arms = std::span(step.inputs).last(2);
    for (const size_t arm : arms)
      if (varies_[arm] || values_[arm].size() != 1) return false;
    const Encoding first = values_[arms[0]][0];
    const Encoding second = values_[arms[1]][0];
    return (f32.is_zero(first) || f32.is_zero(second)) && (first ^ second) == (f32.sign_bit() | f32.one());
  }

  Values routed(const Step& step) const {
    Inputs inputs{};
    for (size_t i = 0; i < step.inputs.size(); ++i) inputs.at(i) = &values_[step.inputs[i]];
    if (step.route == Route::branch) return chosen(values_[step.guard], computed(step, inputs), *inputs.at(step.kept));
    if (step.route != Route::loop) return computed(step, inputs);
    Values carried = *inputs.at(step.kept);
    inputs.at(step.kept) = &carried;
    for (Encoding round = 0; round < values_[step.guard].at(0); ++round) carried = computed(step, inputs);
    return carried;
  }

  Values computed(const Step& step, const Inputs& inputs) const {
    if (step.action == Action::select) return chosen(*inputs[0], *inputs[1], *inputs[2]);
    if (step.action == Action::copy) return *inputs[0];
    Values results;
    Operands x{};
    try_all(step, inputs, x, 0, results);
    // An integer may hold a NaN's payload, of which only a sample was tried.
    if (results.size() > (step.type == integer_type ? 1 : most_values)) return {};
    const bool is_own_float =
        step.is_native || (carriers_ == Carriers::floats && step.type == type_of(lowering_.format));
    const bool may_be_any_nan =
        (lowering_.any_nan || lowering_.fast) && step.action == Action::marker && step.type.is_float();
    return is_own_float || may_be_any_nan ? loosened(step.type.format(), results, is_own_float) : results;
  }

  void try_all(const Step& step, const Inputs& inputs, Operands& x, size_t next, Values& results) const {
    if (next == step.inputs.size()) return include(results, exactly(step, x));
    for (const Encoding value : *inputs.at(next)) {
      x.at(next) = value;
      try_all(step, inputs, x, next + 1, results);
    }
  }

  Encoding exactly(const Step& step, const Operands& x) const {
    switch (step.action) {
      case Action::operand: return operands_.at(step.bits % slot_of_again) & step.type.format().all_bits();
      case Action::marker: return result_(*step.marker, step.own_mode.value_or(lowering_.oracle().mode()), x);
      case Action::flip: return x[0] ^ step.bits;
      case Action::mask: return x[0] & step.bits;
      case Action::recast: return static_cast<uint32_t>(x[0] ^ x[0] >> 32);
      case Action::combine: return static_cast<uint32_t>(hash_factor * x[0] + x[1]);
      default: return step.bits;
    }
  }

  const Operands& operands_;
  const Lowering& lowering_;
  Carriers carriers_;
  const MarkerResult& result_;
  std::vector<Values> values_;
  std::vector<bool> varies_;  // with the lane's operands
};

// An Answer can say one value or two, of which each may stand for all NaNs or both zeros.
std::optional<Answer> float_answer(const Format& f, const Values& values) {
  Values kinds;
  for (const Encoding x : values) {
    const Encoding number = f.is_zero(x) ? 0 : x;
    include(kinds, f.is_nan(x) ? f.qnan() : number);
  }
  if (kinds.empty() || kinds.size() > 2) return std::nullopt;
  Answer answer{.value = kinds[0], .match = Match::any_nan_or_zero};
  if (kinds.size() == 2) answer.alternative = kinds[1];
  return answer;
}

}  // namespace

std::optional<Answer> answer_of(const MarkerProgram& program, const Operands& operands, const Lowering& lowering,
                                Carriers carriers, const MarkerResult& result) {
  Evaluation evaluation(operands, lowering, carriers, result);
  const Values& values = evaluation.result_of(program);
  if (values.size() == 1) return Answer{values[0]};
  return program.steps.back().type.is_float() ? float_answer(lowering.format, values) : std::nullopt;
}

}  // namespace divscale::judge::programs
