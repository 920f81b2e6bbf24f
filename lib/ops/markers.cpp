#include "ops/markers.h"

#include "spirv/types.h"
#include "support/text.h"

namespace divscale::ops {
namespace {

using spirv::Shape;

constexpr size_t width_suffix_size = std::string_view("_f32").size();

// The width that `text` starts with, as in "_f32"; else 0.
unsigned width_at(std::string_view text) {
  if (text.starts_with("_f16")) return 16;
  if (text.starts_with("_f32")) return 32;
  return text.starts_with("_f64") ? 64 : 0;
}

// A name up to the end of its last width. All of it if it has none.
std::string_view stem_of(std::string_view name) {
  for (size_t at = name.size(); at-- > 0;) {
    if (width_at(name.substr(at)) != 0) return name.substr(0, at + width_suffix_size);
  }
  return name;
}

bool carries(const Shape& shape, Carrier carrier, unsigned width) {
  const bool is_word = shape.is_scalar(Shape::Kind::Integer, 32);
  const bool is_pair = shape.kind == Shape::Kind::Integer && shape.width == 32 && shape.components == 2;
  switch (carrier) {
    case Carrier::Float:
      return shape.is_scalar(Shape::Kind::Float, width) || shape.is_scalar(Shape::Kind::Integer, width) ||
             (width == 64 && is_pair) || (width == 16 && is_word);
    case Carrier::Flag: return shape.is_scalar(Shape::Kind::Bool, 0) || is_word;
    case Carrier::Other: break;
  }
  return false;
}

}  // namespace

std::optional<Named> consume_operation(std::string_view& text) {
  for (size_t end = text.find('_'); end != std::string_view::npos; end = text.find('_', end + 1)) {
    const unsigned width = width_at(text.substr(end));
    const std::optional<Operation> operation = width != 0 ? operation_named(text.substr(0, end)) : std::nullopt;
    if (!operation) continue;
    text.remove_prefix(end + width_suffix_size);
    for (const Denorm suffix : {Denorm::Preserve, Denorm::Flush, Denorm::Undeclared}) {
      if (consume(text, suffix_of(suffix))) return Named{*operation, width, suffix};
    }
  }
  return std::nullopt;
}

std::optional<Named> marker_named(std::string_view name) {
  if (!consume(name, marker_prefix)) return std::nullopt;
  const std::optional<Named> named = consume_operation(name);
  return named && name.empty() && named->operation->has_marker(named->width) ? named : std::nullopt;
}

std::string marker_name(const Named& marker) {
  return std::string(marker_prefix)
      .append(marker.operation->name)
      .append(softfloat::Format(marker.width).suffix())
      .append(suffix_of(marker.suffix));
}

std::vector<Named> all_markers() {
  std::vector<Named> markers;
  for (const Operation operation : operations) {
    for (const unsigned width : softfloat::float_widths) {
      if (operation->has_marker(width)) markers.push_back({operation, width});
    }
  }
  return markers;
}

bool looks_like_marker(std::string_view name) {
  if (!name.starts_with(marker_prefix)) return false;
  const std::string_view stem = stem_of(name);
  const std::string_view rest = name.substr(stem.size());
  const bool has_known_end = rest.empty() || rest == suffix_of(Denorm::Preserve) || rest == suffix_of(Denorm::Flush) ||
                             rest.starts_with("_mode");
  return width_at(stem.substr(stem.size() - width_suffix_size)) != 0 && (has_known_end || marker_named(stem));
}

std::string nearest_marker(std::string_view name) {
  constexpr size_t longest_compared = 64;
  const std::string_view stem = stem_of(name).substr(0, longest_compared);
  const std::vector<Named> markers = all_markers();
  return marker_name(*std::min_element(markers.begin(), markers.end(), [&](const Named& a, const Named& b) {
    return edit_distance(stem, marker_name(a)) < edit_distance(stem, marker_name(b));
  }));
}

bool has_marker_signature(const spirv::Module& module, spirv::FunctionType type, const Named& marker) {
  const std::span<const spirv::Id> parameters = type.parameters();
  if (parameters.size() != marker.operation->arity()) return false;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!carries(shape_of(module, parameters[i]), marker.operation->operands[i].carrier, marker.width)) return false;
  }
  const Shape result = shape_of(module, type.return_type());
  return !result.is_pointer && carries(result, marker.operation->result, marker.width);
}

std::string describe_wrong_signature(const spirv::Module& module, spirv::FunctionType type, const Named& marker) {
  constexpr size_t most_shown = 8;
  const std::string name = marker_name(marker);
  std::string text = "marker " + name + " has the signature " + describe_type(module, type.return_type()) + '(';
  for (size_t i = 0; i < type.parameters().size() && i <= most_shown; ++i) {
    text += (i == 0 ? "" : ", ") + (i < most_shown ? describe_type(module, type.parameters()[i]) : "...");
  }
  bool has_flag = false;
  const auto declare = [&](Carrier carrier, std::string_view what) {
    has_flag |= carrier == Carrier::Flag;
    return std::string(carrier == Carrier::Flag ? "F " : "T ").append(what);
  };
  text += "); expected " + declare(marker.operation->result, name) + '(';
  for (size_t i = 0; i < marker.operation->arity(); ++i) {
    text += (i == 0 ? "" : ", ") + declare(marker.operation->operands[i].carrier, marker.operation->operands[i].name);
  }
  text += "), where T is a " + std::to_string(marker.width) + "-bit float or integer";
  if (marker.width == 16) text += ", or a 32-bit integer";
  if (marker.width == 64) text += ", or a vector of two 32-bit integers";
  if (has_flag) text += ", and F is a bool or a 32-bit integer";
  return text + "; a parameter may also point to one in Function storage";
}

}  // namespace divscale::ops
