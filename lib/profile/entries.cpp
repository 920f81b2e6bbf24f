#include "profile/entries.h"

namespace divscale::profile {
namespace {

using ops::Denorm;
using ops::Method;
using ops::Operation;
using ops::Variant;

void add_if_implemented(Variant variant, std::vector<Variant>& list) {
  if (implementation_of(variant) == nullptr) return;
  variant = normalized(variant);
  if (std::find(list.begin(), list.end(), variant) == list.end()) list.push_back(variant);
}

std::vector<Variant> list_variants(unsigned width) {
  const softfloat::Format f(width);
  std::vector<Variant> relying;
  std::vector<Variant> trusting_fma;
  for (const Operation operation : ops::operations) {
    if (operation == ops::compare || (operation->marker_widths != 0 && !operation->has_marker(width))) continue;
    for (const Denorm denorm : {Denorm::Flush, Denorm::Preserve}) {
      const ops::ModeSet modes{.denorms = denorm, .switches = {.ieee = false}};
      for (const Method method : {Method::Native, Method::Flushed, Method::Guarded, Method::TrustIeee})
        add_if_implemented({.operation = operation, .width = width, .modes = modes, .method = method, .any_nan = true},
                           relying);
      add_if_implemented({operation, width, {denorm}, {}, Method::TrustFma}, trusting_fma);
      if (operation != ops::div) continue;
      for (const ops::Rounding rounding : {ops::Rounding::TowardZero, ops::Rounding::Up, ops::Rounding::Down})
        add_if_implemented({operation, width, {denorm, rounding}, {}, Method::TrustFma}, trusting_fma);
      // One divisor for each of the constant recipes.
      for (const uint64_t divisor : {f.number(4, 0), f.number(15, 0), f.one() - 1})
        add_if_implemented({operation, width, {denorm}, divisor, Method::TrustFma}, trusting_fma);
    }
  }
  relying.insert(relying.end(), trusting_fma.begin(), trusting_fma.end());
  return relying;
}

}  // namespace

// A shader's own comparison shares the name of the cmp marker, since it is that marker with a constant predicate.
std::string problem_name(Variant variant) {
  variant.method = Method::Portable;
  const ops::Denorms denorms = normalized(variant).modes.denorms;
  return ('f' + std::to_string(variant.width) + '/')
      .append((variant.operation == ops::compare ? ops::cmp : variant.operation)->name)
      .append(denorms.is_mixed() ? "" : suffix_of(denorms.first()));
}

std::string entry_name(const Variant& variant) {
  std::string name = variant.method == Method::TrustFma ? 'f' + std::to_string(variant.width) : problem_name(variant);
  return name.append("/").append(name_of(variant.method));
}

const std::vector<Variant>& measured_variants(unsigned width) {
  static const auto* const by_width = [] {
    auto* lists = new softfloat::PerWidth<std::vector<Variant>>;
    for (const unsigned each : softfloat::float_widths) (*lists)[each] = list_variants(each);
    return lists;
  }();
  return (*by_width)[width];
}

Variant with_exact_nans(Variant variant) {
  if (variant.operation->marker_widths == 0 && !variant.operation->own.exact_step) return variant;
  variant.any_nan = false;
  variant.modes.switches.ieee = true;
  return normalized(variant);
}

}  // namespace divscale::profile
