#include "passes/callees.h"

#include <map>

#include "spirv/decorations.h"
#include "spirv/types.h"
#include "support/text.h"

namespace divscale::passes {

using recipes::Operation;
using spirv::Id;
using spirv::Instruction;
using spirv::Module;
using spirv::Op;
using spirv::Shape;

namespace {

constexpr std::string_view marker_prefix = "amd_";

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Reads "<operation>_f<width>" and a mode's suffix, and leaves the rest in `text`.
bool consume_operation(std::string_view& text, Callee& callee) {
  for (const unsigned width : float_widths) {
    const std::string suffix = "_f" + std::to_string(width);
    const size_t end = text.find(suffix);
    const auto operation = recipes::operation_named(text.substr(0, end));
    if (end == std::string_view::npos || !operation) continue;
    text.remove_prefix(end + suffix.size());
    callee.operation = *operation;
    callee.width = width;
    for (const ModeSet mode : {ModeSet{ModeSet::preserve}, ModeSet{ModeSet::flush}}) {
      if (callee.mode.bits == 0 && consume(text, mode.suffix())) callee.mode = mode;
    }
    return true;
  }
  return false;
}

bool is_reserved_for_markers(std::string_view name) {
  return name.starts_with("amd_div_") || name.starts_with("amd_rcp_f") || name.starts_with("amd_mul_f") ||
         name.starts_with("amd_fma_f");
}

// A name up to the end of its last width, if at most a mode's suffix follows. Otherwise empty.
std::string_view marker_stem(std::string_view name) {
  for (const unsigned width : float_widths) {
    const std::string suffix = "_f" + std::to_string(width);
    const size_t start = name.rfind(suffix);
    if (start == std::string_view::npos) continue;
    const std::string_view rest = name.substr(start + suffix.size());
    if (rest.empty() || rest == "_preserve" || rest == "_flush" || rest.starts_with("_mode"))
      return name.substr(0, start + suffix.size());
  }
  return {};
}

bool is_value(const Shape& shape, unsigned width) {
  const bool is_pair = shape.kind == Shape::Kind::Integer && shape.width == 32 && shape.components == 2;
  return shape.is_scalar(Shape::Kind::Float, width) || shape.is_scalar(Shape::Kind::Integer, width) ||
         (width == 64 && is_pair) || (width == 16 && shape.is_scalar(Shape::Kind::Integer, 32));
}

bool is_flag(const Shape& shape) {
  return shape.is_scalar(Shape::Kind::Bool, 0) || shape.is_scalar(Shape::Kind::Integer, 32);
}

bool has_marker_signature(const Module& module, Instruction type, const Callee& callee) {
  const size_t values = recipes::operand_count(callee.operation);
  const std::span<const Id> parameters = type.from(3);
  if (type.opcode() != Op::OpTypeFunction ||
      parameters.size() != values + (callee.operation == Operation::Fmas ? 1 : 0)) {
    return false;
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Shape shape = shape_of(module, parameters[i]);
    if (!(i < values ? is_value(shape, callee.width) : is_flag(shape))) return false;
  }
  const Shape result = shape_of(module, type[2]);
  return !result.is_pointer &&
         (callee.operation == Operation::ScaleFlag ? is_flag(result) : is_value(result, callee.width));
}

std::string_view expected_parameters(Operation operation) {
  switch (operation) {
    case Operation::Scale:
    case Operation::ScaleFlag: return "T s, T d, T n";
    case Operation::Fmas: return "T a, T b, T c, F vcc";
    case Operation::Fixup: return "T q, T d, T n";
    case Operation::Rcp: return "T x";
    case Operation::Mul: return "T a, T b";
    case Operation::Fma: return "T a, T b, T c";
    default: return "T n, T d";
  }
}

Failure wrong_signature(const Module& module, Instruction type, const Callee& callee) {
  constexpr size_t most_shown = 8;
  std::string found;
  for (size_t i = 0; i < type.from(3).size() && i <= most_shown; ++i) {
    found += (i == 0 ? "" : ", ") + (i < most_shown ? describe_type(module, type[3 + i]) : "...");
  }
  const bool returns_flag = callee.operation == Operation::ScaleFlag;
  std::string message = "marker " + callee.name + " has the signature " + describe_type(module, type[2]) + "(" + found +
                        "); expected " + (returns_flag ? "F " : "T ") + callee.name + "(" +
                        std::string(expected_parameters(callee.operation)) + "), where T is a " +
                        std::to_string(callee.width) + "-bit float or integer";
  if (callee.width == 16) message += ", or a 32-bit integer";
  if (callee.width == 64) message += ", or a vector of two 32-bit integers";
  if (returns_flag || callee.operation == Operation::Fmas) message += ", and F is a bool or a 32-bit integer";
  return {DIVSCALE_BAD_MARKER, message + "; a parameter may also point to one in Function storage"};
}

Expected<Callee> as_marker(const Module& module, Instruction type, Callee callee) {
  std::string_view rest = std::string_view(callee.name).substr(marker_prefix.size());
  const bool is_known = consume_operation(rest, callee) && rest.empty() && has_marker(callee.operation, callee.width);
  if (!is_known) {
    return Failure{DIVSCALE_BAD_MARKER,
                   "unknown marker " + printable(callee.name) +
                       "; expected amd_div_scale_fW, amd_div_scale_vcc_fW or amd_div_fmas_fW with W = 32 or 64, or "
                       "amd_div_fixup_fW, amd_rcp_fW, amd_mul_fW, amd_fma_fW or amd_div_fW with W = 16, 32 or 64, "
                       "each optionally followed by _preserve or _flush"};
  }
  if (!has_marker_signature(module, type, callee)) return wrong_signature(module, type, callee);
  callee.kind = Callee::Kind::Marker;
  return callee;
}

Callee as_helper(const Module& module, Instruction type, Callee callee) {
  std::string_view rest = std::string_view(callee.name).substr(helper_prefix.size());
  const bool is_controlled = consume(rest, "controlled_");
  if (!consume_operation(rest, callee) || !has_marker_signature(module, type, callee)) {
    callee.kind = Callee::Kind::OtherHelper;
  } else {
    callee.kind = is_controlled ? Callee::Kind::ControlledHelper : Callee::Kind::ExactHelper;
  }
  return callee;
}

// The functions whose names may be ours, by their place in the module.
std::map<uint32_t, std::string> candidate_names(const Module& module) {
  std::map<uint32_t, std::string> names;
  for (const Instruction name : module.section(spirv::Section::Names)) {
    if (name.opcode() != Op::OpName) continue;
    if (!name.string_starts_with(2, marker_prefix) && !name.string_starts_with(2, helper_prefix)) continue;
    if (const spirv::Function* function = module.function(name[1])) {
      const std::string text = name.string(2);
      names.try_emplace(module.offset(function->header()), text.substr(0, text.find('(')));
    }
  }
  for (const auto& [id, linkage] : decorated_with(module, spv::Decoration::LinkageAttributes)) {
    const spirv::Function* function = module.function(id);
    if (function != nullptr && linkage.is_import()) names[module.offset(function->header())] = linkage.string(3);
  }
  return names;
}

}  // namespace

std::string nearest_marker(std::string_view name) {
  constexpr size_t longest_compared = 64;
  const std::string_view stem = marker_stem(name).substr(0, longest_compared);
  std::string nearest;
  for (const unsigned width : float_widths) {
    for (uint8_t index = 0; index <= static_cast<uint8_t>(Operation::Div); ++index) {
      const auto operation = static_cast<Operation>(index);
      const std::string marker = std::string(marker_prefix).append(name_of(operation)) + "_f" + std::to_string(width);
      if (has_marker(operation, width) &&
          (nearest.empty() || edit_distance(stem, marker) < edit_distance(stem, nearest)))
        nearest = marker;
    }
  }
  return nearest;
}

Expected<Callees> Callees::find(const Module& module) {
  Callees found;
  for (auto& [offset, name] : candidate_names(module)) {
    const Instruction header(&module.words()[offset]);
    const Instruction type = module.definition(header[4]);
    Callee callee;
    callee.name = std::move(name);
    if (is_reserved_for_markers(callee.name)) {
      Expected<Callee> marker = as_marker(module, type, std::move(callee));
      if (!marker) return marker.failure();
      found.callees_.push_back(std::move(*marker));
      found.markers_.push_back(header[2]);
    } else if (callee.name.starts_with(helper_prefix)) {
      found.callees_.push_back(as_helper(module, type, std::move(callee)));
    } else {
      if (callee.name.starts_with(marker_prefix) && !marker_stem(callee.name).empty())
        found.lookalikes_.emplace_back(header[2], callee.name);
      continue;
    }
    found.indices_.resize(std::max<size_t>(found.indices_.size(), size_t{header[2]} + 1));
    found.indices_[header[2]] = static_cast<uint32_t>(found.callees_.size() - 1);
  }
  return found;
}

}  // namespace divscale::passes
