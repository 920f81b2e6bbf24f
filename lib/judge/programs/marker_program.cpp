#include "judge/programs/marker_program.h"

#include <utility>

namespace divscale::judge::programs {
namespace {

Encoding magnitude_mask(Type type) { return type.format().sign_bit() - 1; }

bool is_modifier(const Step& step) {
  if (!step.type.is_float()) return false;
  return step.action == Action::flip || (step.action == Action::mask && step.bits == magnitude_mask(step.type));
}

// Those that are short enough to stand where they are used.
bool is_listed_in_place(const Step& step) {
  return step.action == Action::operand || step.is_constant() || step.action == Action::flip ||
         step.action == Action::mask || step.action == Action::recast || step.action == Action::combine;
}

std::string spelled(const Step& step, const std::vector<std::string>& names) {
  std::string inputs;
  for (const size_t input : step.inputs) inputs += (inputs.empty() ? "" : ", ") + names[input];
  const auto applied = [&](const std::string& name) { return name + "(" + inputs + ")"; };
  std::string bits = "0x" + (step.type.is_float() ? step.type.format() : Format{4, 0, 0}).hex(step.bits);
  switch (step.action) {
    case Action::operand: {
      const std::string name = std::array{"a", "b", "c", "again"}.at(step.bits);
      return step.type.is_float() ? name : "word(" + name + ")";
    }
    case Action::constant: return bits;
    case Action::hidden: return "hidden(" + bits + ")";
    case Action::specialized: return "specialized(" + bits + ")";
    case Action::marker: return applied(step.marker_name().substr(std::string_view("amd_").size()));
    case Action::flip: return applied(step.is_native ? "OpFNegate" : "neg");
    case Action::mask:
      return is_modifier(step) ? applied(step.is_native ? "FAbs" : "abs") : "(" + inputs + " & " + bits + ")";
    case Action::select: return applied("pick");
    case Action::copy: return names[step.inputs[0]];
    case Action::recast: return applied(step.type.is_float() ? "float" : "bits");
    case Action::combine: {
      const std::string& before = names[step.inputs[0]];
      if (!before.starts_with("hash(")) return applied("hash");
      return before.substr(0, before.size() - 1) + ", " + names[step.inputs[1]] + ")";
    }
  }
  return {};
}

std::string spelled_route(const Step& step, const std::vector<std::string>& names) {
  std::string text;
  if (step.route == Route::call) text = " by a call";
  if (step.route == Route::branch) text = " if " + names[step.guard] + " else " + names[step.inputs[step.kept]];
  if (step.route == Route::loop)
    text = " in a loop of " + names[step.guard] + " that starts from " + names[step.inputs[step.kept]];
  return step.in_variable ? text + " through a variable" : text;
}

}  // namespace

std::vector<Type> operand_types(const Marker& marker) {
  std::vector<Type> types;
  for (const divscale_value operand : std::span(marker.signature.operands, marker.signature.operand_count))
    types.push_back(type_of(operand));
  return types;
}

size_t MarkerProgram::add(const Step& step) {
  steps.push_back(step);
  return steps.size() - 1;
}

size_t MarkerProgram::negated(size_t input) {
  return add({Action::flip, steps[input].type, {input}, steps[input].type.format().sign_bit()});
}

size_t MarkerProgram::absolute(size_t input) { return masked(input, magnitude_mask(steps[input].type)); }

size_t MarkerProgram::masked(size_t input, Encoding bits) {
  return add({Action::mask, steps[input].type, {input}, bits});
}

size_t MarkerProgram::trip_count() { return masked(add({Action::operand, integer_type, {}, program_operands - 1}), 3); }

void MarkerProgram::make_modifiers_native(const Format& format) {
  std::vector<bool> has_other_readers(steps.size());
  has_other_readers.back() = true;
  for (size_t i = steps.size(); i-- > 0;) {
    Step& step = steps[i];
    step.is_native = is_modifier(step) && step.type == type_of(format) && !has_other_readers[i];
    if (step.is_native || (step.action == Action::marker && step.route == Route::direct)) continue;
    for (const size_t input : step.inputs) has_other_readers[input] = true;
  }
}

std::string MarkerProgram::listing() const {
  std::vector<std::string> names;
  std::string text;
  size_t named = 0;
  for (const Step& step : steps) {
    std::string name = spelled(step, names) + spelled_route(step, names);
    if (&step == &steps.back()) return text + name;
    if (!is_listed_in_place(step)) {
      const std::string value = std::exchange(name, "v" + std::to_string(named++));
      text.append(name).append(" = ").append(value).append("; ");
    }
    names.push_back(name);
  }
  return text;
}

const std::vector<const Marker*>& usable_markers() {
  static const std::vector<const Marker*> usable = [] {
    std::vector<const Marker*> list;
    for (const Marker& marker : known_markers())
      if (marker.oracle->flag == nullptr) list.push_back(&marker);
    return list;
  }();
  return usable;
}

}  // namespace divscale::judge::programs
