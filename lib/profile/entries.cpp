#include "profile/entries.h"

namespace divscale::profile {
namespace {

using ops::Denorm;
using ops::Method;
using ops::Operation;
using ops::Variant;

void add_if_implemented(Variant variant, unsigned width, std::vector<Variant>& list) {
  if (implementation_of(variant) == nullptr || device_width(variant) != width) return;
  variant = normalized(variant);
  if (std::find(list.begin(), list.end(), variant) == list.end()) list.push_back(variant);
}

void add_relying(Operation operation, unsigned own_width, unsigned width, std::vector<Variant>& list) {
  if (operation == ops::compare || (operation->marker_widths != 0 && !operation->has_marker(own_width))) return;
  for (const Denorm denorm : {Denorm::Flush, Denorm::Preserve}) {
    for (const Method method : recipes::measured_methods) {
      if (!relies_on_device(method)) continue;
      add_if_implemented({.operation = operation,
                          .width = own_width,
                          .modes = {.denorms = denorm, .switches = {.ieee = false}},
                          .method = method,
                          .detail = operation->converts() ? 2 * own_width : 0,
                          .has_floats = own_width == width,
                          .any_nan = true},
                         width, list);
    }
  }
}

std::vector<Variant> list_variants(unsigned width) {
  const softfloat::Format f(width);
  std::vector<Variant> relying;
  std::vector<Variant> trusting_fma;
  for (const Operation operation : ops::operations) {
    add_relying(operation, width, width, relying);
    if (width == 32) add_relying(operation, 16, width, relying);
    if (!operation->has_marker(width)) continue;
    for (const Denorm denorm : {Denorm::Flush, Denorm::Preserve}) {
      add_if_implemented({operation, width, {denorm}, {}, Method::TrustFma}, width, trusting_fma);
      if (operation != ops::div) continue;
      for (const ops::Rounding rounding : {ops::Rounding::TowardZero, ops::Rounding::Up, ops::Rounding::Down})
        add_if_implemented({operation, width, {denorm, rounding}, {}, Method::TrustFma}, width, trusting_fma);
      // One divisor for each of the constant recipes.
      for (const uint64_t divisor : {f.number(4, 0), f.number(15, 0), f.one() - 1})
        add_if_implemented({operation, width, {denorm}, divisor, Method::TrustFma}, width, trusting_fma);
    }
  }
  relying.insert(relying.end(), trusting_fma.begin(), trusting_fma.end());
  return relying;
}

}  // namespace

// A shader's own comparison shares the name of the cmp marker, since it is that marker with a constant predicate.
std::string problem_name(Variant variant) {
  if (variant.method != Method::Fast) variant.method = Method::Portable;
  const ops::Denorms denorms = normalized(variant).modes.denorms;
  return ('f' + std::to_string(variant.width) + '/')
      .append((variant.operation == ops::compare ? ops::cmp : variant.operation)->name)
      .append(denorms.is_mixed() ? "" : suffix_of(denorms.first()));
}

std::string entry_name(const Variant& variant) {
  std::string name = variant.method == Method::TrustFma ? 'f' + std::to_string(variant.width) : problem_name(variant);
  return name.append("/")
      .append(name_of(variant.method))
      .append(device_width(variant) != variant.width ? "-in-f32" : "");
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
