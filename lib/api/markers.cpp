// The C API's list of markers, and their results on the host.
#include "api/markers.h"

#include "api/boundary.h"
#include "ops/evaluator.h"

namespace divscale::api {
namespace {

// A marker's entry, and what it points to.
struct Listed {
  std::string name;
  std::array<divscale_value, ops::most_operands> operands{};
  divscale_marker entry{};
};

divscale_value_kind kind_of(ops::Carrier carrier) {
  if (carrier == ops::Carrier::Flag) return DIVSCALE_VALUE_FLAG;
  return carrier == ops::Carrier::Integer ? DIVSCALE_VALUE_INTEGER : DIVSCALE_VALUE_FLOAT;
}

std::vector<Listed> list_markers() {
  const std::vector<ops::Named>& markers = ops::all_markers();
  std::vector<Listed> list(markers.size());
  for (size_t index = 0; index < list.size(); ++index) {
    const ops::Operation operation = markers[index].operation;
    const auto value = [&](const char* name, ops::Carrier carrier) -> divscale_value {
      return {name, kind_of(carrier), width_of(carrier, markers[index].variant())};
    };
    auto& [name, operands, entry] = list[index];
    name = marker_name(markers[index]);
    for (size_t i = 0; i < operation->arity(); ++i)
      operands[i] = value(operation->operands[i].name, operation->operands[i].carrier);
    entry = {name.c_str(), value("", operation->result), operation->arity(), operands.data(),
             (operation->unproven_widths & markers[index].width) != 0 ? 0 : 1};
  }
  return list;
}

// Never destroyed, so that a caller's own destructors may still read it.
const std::vector<Listed>& listed_markers() {
  static const auto* const list = new auto(list_markers());
  return *list;
}

divscale_status resolve(const char* name, const divscale_options* options, const ops::Evaluator*& evaluator) {
  if (name == nullptr) return DIVSCALE_INVALID_ARGUMENT;
  return guarded(DIVSCALE_OUT_OF_MEMORY, [&] {
    const std::optional<ops::Named> marker = ops::marker_named(name);
    if (!marker) return DIVSCALE_BAD_MARKER;
    const divscale_options defaults;
    const divscale_options& chosen = options != nullptr ? *options : defaults;
    ops::Variant variant = marker->for_guest(chosen.guest).variant(marker->modes_for(chosen.guest));
    variant.scale_rules = chosen.scale_rules;
    evaluator = ops::Evaluator::of(variant);
    return evaluator != nullptr ? DIVSCALE_OK : DIVSCALE_LIMIT_EXCEEDED;
  });
}

}  // namespace

const divscale_marker& signature_of(const ops::Named& marker) {
  const std::string name = marker_name(marker);
  return std::find_if(listed_markers().begin(), listed_markers().end(),
                      [&](const Listed& each) { return each.name == name; })
      ->entry;
}

}  // namespace divscale::api

const divscale_marker* divscale_marker_at(size_t index) {
  return divscale::guarded<const divscale_marker*>(nullptr, [&] {
    const auto* listed = divscale::api::element(divscale::api::listed_markers(), index);
    return listed != nullptr ? &listed->entry : nullptr;
  });
}

divscale_status divscale_evaluate(const char* name, const divscale_options* options, const uint64_t* operands,
                                  size_t operand_count, uint64_t* result) {
  const divscale::ops::Evaluator* evaluator = nullptr;
  if (const divscale_status status = divscale::api::resolve(name, options, evaluator)) return status;
  if (operands == nullptr || operand_count != evaluator->arity() || result == nullptr) return DIVSCALE_INVALID_ARGUMENT;
  *result = (*evaluator)(operands);
  return DIVSCALE_OK;
}

divscale_status divscale_resolve(const char* name, const divscale_options* options,
                                 const divscale_evaluator** evaluator) {
  if (evaluator == nullptr) return DIVSCALE_INVALID_ARGUMENT;
  const divscale::ops::Evaluator* found = nullptr;
  const divscale_status status = divscale::api::resolve(name, options, found);
  *evaluator = reinterpret_cast<const divscale_evaluator*>(found);
  return status;
}

uint64_t divscale_evaluator_run(const divscale_evaluator* evaluator, const uint64_t* operands) {
  if (evaluator == nullptr || operands == nullptr) return 0;
  return (*reinterpret_cast<const divscale::ops::Evaluator*>(evaluator))(operands);
}
