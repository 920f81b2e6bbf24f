#include "ops/evaluator.h"

#include <atomic>

namespace divscale::ops {
namespace {

// Lists that only grow at the front, so reading takes no lock. Two threads may add the same evaluator, to no harm.
std::array<std::atomic<const Evaluator*>, operations.size()> evaluators;

}  // namespace

Variant for_host(Variant variant) {
  variant.has_floats = variant.any_nan = variant.may_be_reordered = false;
  variant.method = Method::Portable;
  variant.hidden = variant.multiplied = 0;
  variant.known = {};
  variant.on_host = true;
  variant.constant.reset();
  return normalized(variant);
}

const Evaluator* Evaluator::of(Variant variant) {
  variant = for_host(variant);
  std::atomic<const Evaluator*>& first = evaluators[variant.operation.index];
  for (const Evaluator* known = first.load(); known != nullptr; known = known->next_) {
    if (known->variant_ == variant) return known;
  }
  std::optional<emit::HostProgram> program = emit::HostProgram::compile(function_for(variant));
  if (!program) return nullptr;
  auto* added = new Evaluator(variant, std::move(*program));
  while (!first.compare_exchange_weak(added->next_, added)) {
  }
  return added;
}

uint64_t Evaluator::operator()(const uint64_t* operands) const {
  std::array<uint64_t, most_operands> arguments{};
  for (size_t i = 0; i < arity(); ++i) {
    const unsigned width = width_of(variant_.operation->operands[i].carrier, variant_);
    arguments[i] = width == 1 ? static_cast<uint64_t>(operands[i] != 0) : operands[i] & ~uint64_t{0} >> (64 - width);
  }
  return program_.run(arguments.data());
}

std::optional<uint64_t> evaluate(Variant variant, const uint64_t* operands) {
  if (variant.modes.wider_denorms.is_mixed() && normalized(variant).modes.wider_denorms.is_mixed()) return std::nullopt;
  std::optional<uint64_t> result;
  for (Denorms left = variant.modes.denorms; !left.is_empty(); left = left.rest()) {
    variant.modes.denorms = left.first();
    const Evaluator* evaluator = Evaluator::of(variant);
    if (evaluator == nullptr) return std::nullopt;
    const uint64_t bits = (*evaluator)(operands);
    if (result.value_or(bits) != bits) return std::nullopt;
    result = bits;
  }
  return result;
}

}  // namespace divscale::ops
