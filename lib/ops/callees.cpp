#include "ops/callees.h"

#include <map>
#include "spirv/decorations.h"
#include "support/text.h"

namespace divscale::ops {
namespace {

std::string advice_for(std::string_view name, const std::optional<std::string>& meant) {
  if (!meant) return "--list-markers shows those that exist, and a function of the shader's own needs another name";
  std::string nearest = "the nearest marker is " + *meant;
  if (!name.starts_with(*meant)) return nearest;
  return nearest + ", and a name may end in one of _preserve, _flush and _modeHEX, with at most 32 bits of hexadecimal";
}

// Parses the operation, width and subnormal mode at the start of a helper's name, such as "div_f32_flush".
std::optional<Named> operation_at_start_of(std::string_view name) {
  for (size_t end = name.find("_f"); end != std::string_view::npos; end = name.find("_f", end + 1)) {
    std::string_view rest = name.substr(end);
    const unsigned width = consume(rest, "_f16") ? 16 : consume(rest, "_f32") ? 32 : consume(rest, "_f64") ? 64 : 0;
    const auto operation = width != 0 ? operation_named(name.substr(0, end)) : std::nullopt;
    if (!operation) continue;
    for (const Denorm denorm :
         {Denorm::Preserve, Denorm::Flush, Denorm::FlushInputs, Denorm::FlushResults, Denorm::Undeclared}) {
      if (rest.starts_with(suffix_of(denorm))) return Named{*operation, width, {denorm}};
    }
  }
  return std::nullopt;
}

Callee as_emitted(const spirv::Module& module, const spirv::Function& function, std::string_view name) {
  Callee callee{{}, Callee::Kind::Helper};
  if (consume(name, controlled_prefix)) callee.method = Method::Controlled;
  if (name.find(hiding_infix) != std::string_view::npos) callee.method = Method::Native;
  if (const std::optional<Named> named = operation_at_start_of(name)) {
    static_cast<Named&>(callee) = *named;
    callee.is_scalar = has_marker_signature(module, module.type_of(function), *named);
    callee.mode.denorm = named->suffix.denorm;
  }
  return callee;
}

// The functions that may be markers or helpers, with their names, in the module's order.
std::map<const spirv::Function*, std::string> candidate_names(const spirv::Module& module) {
  std::map<const spirv::Function*, std::string> names;
  for (const spirv::Name named : module.section(spirv::Section::Names).only<spirv::Name>()) {
    if (!named.name().starts_with(marker_prefix) && !named.name().starts_with(helper_prefix)) continue;
    if (const spirv::Function* function = module.function(named.target())) {
      const std::string text = named.name().string();
      names.try_emplace(function, text.substr(0, text.find('(')));
    }
  }
  for (const auto& [id, linkage] : decorated_with(module, spv::Decoration::LinkageAttributes)) {
    const spirv::Function* function = module.function(id);
    if (function != nullptr && linkage.is_import()) names[function] = linkage.linked_name().string();
  }
  return names;
}

}  // namespace

Expected<Callees> Callees::find(const spirv::Module& module, const Guest& guest) {
  Callees found;
  for (const auto& [function, name] : candidate_names(module)) {
    if (std::string_view rest = name; consume(rest, helper_prefix)) {
      found.add(function->id, as_emitted(module, *function, rest));
    } else if (MaybeFailure failure = found.add_marker(module, *function, name, guest)) {
      return *failure;
    }
  }
  for (const spirv::Name named : module.section(spirv::Section::Names).only<spirv::Name>()) {
    if (named.name().starts_with(inlined_name) && named.target() != 0) found.inlined_.insert(named.target());
  }
  return found;
}

void Callees::add(spirv::Id function, const Callee& callee) {
  if (callee.is_marker()) markers_.push_back(function);
  indices_.resize(std::max<size_t>(indices_.size(), size_t{function} + 1));
  indices_[function] = static_cast<uint32_t>(callees_.size());
  callees_.push_back(callee);
}

MaybeFailure Callees::add_marker(const spirv::Module& module, const spirv::Function& function, const std::string& name,
                                 const Guest& guest) {
  const std::optional<Named> marker = marker_named(name);
  if (!marker) {
    const std::optional<std::string> meant = marker_meant_by(name);
    if (is_reserved_name(name))
      return Failure{DIVSCALE_BAD_MARKER, "unknown marker " + printable(name) + "; " + advice_for(name, meant)};
    if (meant && name.starts_with(marker_prefix))
      lookalikes_.push_back(
          {function.id, printable(name) + " is no marker, so it stays as it is", advice_for(name, meant)});
    return {};
  }
  if (!has_marker_signature(module, module.type_of(function), *marker))
    return Failure{DIVSCALE_BAD_MARKER, describe_wrong_signature(module, module.type_of(function), *marker)};
  add(function.id, {marker->for_guest(guest), Callee::Kind::Marker, Method::Portable, true, marker->mode_for(guest)});
  return {};
}

}  // namespace divscale::ops
