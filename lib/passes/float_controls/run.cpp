#include "passes/float_controls/run.h"

namespace divscale::passes::float_controls {

bool Run::computes(Id id) const {
  const auto found = indices_.find(id);
  return found != indices_.end() && values_[found->second].kind != Value::Kind::Outside;
}

// A run's inputs stay in registers until it ends, and a function has at most 255 parameters.
bool Run::is_full() const {
  constexpr size_t most_operations = 48;
  constexpr size_t most_values = 230;
  return operations_ >= most_operations || values_.size() >= most_values;
}

void Run::add_covered(Instruction instruction, const ops::Decoded& covered, std::span<const Outside> operands) {
  const Variant& variant = covered.variant;
  Value value = start(Value::Kind::Native, instruction, operands);
  value.covered = covered;
  const std::optional<Bound> bound = make_safe(value, variant);
  if (!bound) value.kind = Value::Kind::Controlled;
  value.bound =
      bound ? *bound : bound_under(variant.modes.denorms, variant.operation, softfloat::Format(variant.width));
  ++operations_;
  finish(std::move(value));
}

void Run::add_other(const Module& module, Instruction instruction, std::span<const Outside> operands) {
  Value value = start(Value::Kind::Other, instruction, operands);
  value.bound = bound_of_move(module, instruction, bounds_of(value));
  finish(std::move(value));
}

void Run::add_load(Instruction load, const Outside& source, std::optional<spirv::Word> component) {
  Value value{.kind = component ? Value::Kind::Component : Value::Kind::Copy,
              .id = load.result(),
              .instruction = load,
              .operands = {find_or_import(source)},
              .component = component.value_or(0)};
  value.bound = values_[value.operands[0]].bound;
  finish(std::move(value));
}

void Run::add_store(Instruction store, Id variable) {
  stores_.push_back(store);
  stored_variables_.insert(variable);
  last_ = store;
}

size_t Run::find_or_import(const Outside& operand) {
  const auto [found, is_new] = indices_.try_emplace(operand.id, values_.size());
  if (is_new) values_.push_back({.id = operand.id, .bound = operand.bound});
  const Value& value = values_[found->second];
  return value.kind == Value::Kind::Copy ? value.operands[0] : found->second;
}

Run::Value Run::start(Value::Kind kind, Instruction instruction, std::span<const Outside> operands) {
  for (const Id id : id_operands(instruction)) {
    if (computes(id)) ++values_[indices_[id]].uses_inside;
  }
  Value value{.kind = kind, .id = instruction.result(), .instruction = instruction};
  for (const Outside& operand : operands) value.operands.push_back(find_or_import(operand));
  return value;
}

void Run::finish(Value value) {
  indices_[value.id] = values_.size();
  last_ = value.instruction;
  values_.push_back(std::move(value));
}

std::vector<Bound> Run::bounds_of(const Value& value) const {
  std::vector<Bound> bounds;
  for (const size_t operand : value.operands) bounds.push_back(values_[operand].bound);
  return bounds;
}

// A divisor's ceiling comes first, and then the operand that may be the smallest.
bool Run::add_guard(const Value& user, const Variant& variant) {
  const softfloat::Format format(variant.width);
  const auto guard = [&](Guard kind, size_t index) {
    Value& value = values_[index];
    const std::optional<Bound> better = bound_behind(kind, format, value.bound);
    if (!better) return false;
    value.bound = *better;
    value.guards.push_back(kind);
    return true;
  };
  if (variant.operation == ops::div && guard(Guard::Huge, user.operands[1])) return true;
  std::vector<size_t> operands = user.operands;
  std::stable_sort(operands.begin(), operands.end(),
                   [&](size_t a, size_t b) { return values_[a].bound.least < values_[b].bound.least; });
  return std::any_of(operands.begin(), operands.end(), [&](size_t index) { return guard(Guard::Tiny, index); });
}

// Adds guards until the operation is safe. If none would make it so, it adds none.
std::optional<Bound> Run::make_safe(Value& value, const Variant& variant) {
  const softfloat::Format format(variant.width);
  const auto bound = [&] { return bound_of_native(variant.operation, format, bounds_of(value)); };
  // Guards read floats of the variant's width.
  const auto& operands = variant.operation->operands;
  const auto is_other = [](ops::Operand operand) { return operand.carrier == ops::Carrier::Other; };
  if (bound() || std::any_of(operands.begin(), operands.end(), is_other)) return bound();

  std::vector<Value> before;
  for (const size_t operand : value.operands) before.push_back(values_[operand]);
  while (add_guard(value, variant)) {
    value.added_guards = true;
    if (bound()) return bound();
  }
  for (size_t i = 0; i < before.size(); ++i) values_[value.operands[i]] = before[i];
  return std::nullopt;
}

}  // namespace divscale::passes::float_controls
