#include "ops/markers.h"

#include <map>
#include "spirv/types.h"
#include "support/text.h"

namespace divscale::ops {
namespace {

using spirv::Shape;

// Never destroyed, so that a caller's own destructors may still evaluate.
const std::map<std::string, Named, std::less<>>& markers_by_name() {
  static const auto* const markers = [] {
    auto* by_name = new std::map<std::string, Named, std::less<>>;
    for (const Named& marker : all_markers()) by_name->emplace(marker_name(marker), marker);
    return by_name;
  }();
  return *markers;
}

// No marker's name is a prefix of another's, so only the last entry that sorts at or before `name` can be its prefix.
const std::pair<const std::string, Named>* entry_at_start_of(std::string_view name) {
  const auto after = markers_by_name().upper_bound(name);
  if (after == markers_by_name().begin()) return nullptr;
  const auto& entry = *std::prev(after);
  return consume(name, entry.first) && (name.empty() || name.front() == '_') ? &entry : nullptr;
}

// The words of a name, up to any suffix.
std::vector<std::string_view> words_of(std::string_view name) {
  std::vector<std::string_view> words;
  for (size_t start = 0; start <= name.size(); start += words.back().size() + 1) {
    const std::string_view word = name.substr(start, name.find('_', start) - start);
    if (word == "preserve" || word == "flush" || (word.starts_with("mode") && words.size() > 2)) break;
    words.push_back(word);
  }
  return words;
}

bool is_type(std::string_view word, std::string_view letters) {
  return word.find_first_of(letters) == 0 && word.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

// A typo is reordered letters or, in words over 3 letters, one edit. One edit to "sin" or "i32" gives another word.
bool is_slip_for(std::string_view typed, std::string_view meant) {
  const size_t letters = std::max(typed.size(), meant.size());
  return std::is_permutation(typed.begin(), typed.end(), meant.begin(), meant.end()) ||
         (letters > 3 && edit_distance(typed, meant) == 1);
}

bool carries(const Shape& shape, Carrier carrier, const Named& marker) {
  const bool is_word = shape.is_scalar(Shape::Kind::Integer, 32);
  if (carrier == Carrier::Flag) return shape.is_scalar(Shape::Kind::Bool, 0) || is_word;
  if (carrier == Carrier::Integer) return is_word;
  const unsigned width = width_of(carrier, marker.variant());
  const bool is_pair = shape.kind == Shape::Kind::Integer && shape.width == 32 && shape.components == 2;
  return shape.is_scalar(Shape::Kind::Float, width) || shape.is_scalar(Shape::Kind::Integer, width) ||
         (width == 64 && is_pair) || (width == 16 && is_word);
}

// Each kind's letter in a signature, and what it stands for.
std::pair<char, std::string> legend_of(Carrier carrier, const Named& marker) {
  if (carrier == Carrier::Flag) return {'F', "a bool or a 32-bit integer"};
  if (carrier == Carrier::Integer) return {'I', "a 32-bit integer"};
  const unsigned width = width_of(carrier, marker.variant());
  std::string text = "a " + std::to_string(width) + "-bit float or integer";
  if (width == 16) text += ", or a 32-bit integer";
  if (width == 64) text += ", or a vector of two 32-bit integers";
  return {carrier == Carrier::Wider ? 'W' : 'T', text};
}

}  // namespace

Named Named::for_guest(const Guest& guest) const {
  if (guest.generation != Generation::Gfx7) return *this;
  const std::optional<Operation> own = operation_named(operation->on_gfx7);
  return {own && (*own)->has_marker(width) ? *own : operation, width, suffix};
}

FloatMode Named::mode_for(const Guest& guest) const {
  FloatMode mode = guest.mode_at(width, suffix);
  if (guest.generation == Generation::Gfx7 && operation->has(KeepsSubnormalsOnGfx7)) mode.denorm = Denorm::Preserve;
  return mode;
}

ModeSet Named::modes_for(const Guest& guest, const ModeSet& inherited, const ModeSet& wider) const {
  ModeSet modes = inherited.for_marker(mode_for(guest));
  if (operation->has(ReadsWiderInputs))
    modes.wider_denorms = wider.with(guest.mode_at(2 * width, suffix).denorm).denorms;
  return modes;
}

Variant Named::variant(ModeSet modes) const {
  return {.operation = operation, .width = width, .modes = modes, .detail = operation->converts() ? 2 * width : 0};
}

std::optional<Named> marker_named(std::string_view name) {
  const auto* entry = entry_at_start_of(name);
  const std::optional<Suffix> suffix =
      entry != nullptr ? Suffix::parse(name.substr(entry->first.size())) : std::nullopt;
  return suffix ? std::optional(Named{entry->second.operation, entry->second.width, *suffix}) : std::nullopt;
}

std::string marker_name(const Named& marker) {
  const Operation operation = marker.operation;
  std::string name(marker_prefix);
  for (const char c : operation->marker.empty() ? std::string(operation->name) + "_fW" : std::string(operation->marker))
    name += c == 'W' || c == 'D' ? std::to_string((c == 'D' ? 2 : 1) * marker.width) : std::string(1, c);
  return name + marker.suffix.text();
}

const std::vector<Named>& all_markers() {
  static const auto* const markers = [] {
    auto* list = new std::vector<Named>;
    for (const Operation operation : operations) {
      for (const unsigned width : softfloat::float_widths) {
        if (operation->has_marker(width)) list->push_back({operation, width});
      }
    }
    return list;
  }();
  return *markers;
}

bool is_reserved_name(std::string_view name) {
  for (const std::string_view start : {"amd_div_", "amd_rcp_f", "amd_mul_f", "amd_fma_f"}) {
    if (name.starts_with(start)) return true;
  }
  if (!name.starts_with(marker_prefix)) return false;
  const std::string_view last = words_of(name).back();
  return last == "f16" || last == "f32" || last == "f64" || (name.starts_with("amd_cvt_") && is_type(last, "iu")) ||
         entry_at_start_of(name) != nullptr;
}

std::optional<std::string> marker_meant_by(std::string_view name) {
  if (const auto* entry = entry_at_start_of(name)) return entry->first;
  const std::vector<std::string_view> typed = words_of(name);
  std::optional<std::string> at_another_width;
  std::optional<std::string> misspelt;
  for (const auto& [known, marker] : markers_by_name()) {
    const std::vector<std::string_view> meant = words_of(known);
    const auto [mine, theirs] = std::mismatch(typed.begin(), typed.end(), meant.begin(), meant.end());
    if (theirs == meant.end()) continue;
    const bool only_width_differs = theirs + 1 == meant.end() && is_type(*theirs, "f") &&
                                    (mine == typed.end() || (mine + 1 == typed.end() && is_type(*mine, "f")));
    if (only_width_differs && (!at_another_width || *theirs == "f32")) at_another_width = known;
    if (mine != typed.end() && std::equal(mine + 1, typed.end(), theirs + 1, meant.end()) && !misspelt &&
        is_slip_for(*mine, *theirs))
      misspelt = known;
  }
  return at_another_width ? at_another_width : misspelt;
}

bool has_marker_signature(const spirv::Module& module, spirv::FunctionType type, const Named& marker) {
  const std::span<const spirv::Id> parameters = type.parameters();
  if (parameters.size() != marker.operation->arity()) return false;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!carries(shape_of(module, parameters[i]), marker.operation->operands[i].carrier, marker)) return false;
  }
  const Shape result = shape_of(module, type.return_type());
  return !result.is_pointer && carries(result, marker.operation->result, marker);
}

std::string describe_wrong_signature(const spirv::Module& module, spirv::FunctionType type, const Named& marker) {
  constexpr size_t most_shown = 8;
  const std::string name = marker_name(marker);
  std::string text = "marker " + name + " has the signature " + describe_type(module, type.return_type()) + '(';
  for (size_t i = 0; i < type.parameters().size() && i <= most_shown; ++i) {
    text += (i == 0 ? "" : ", ") + (i < most_shown ? describe_type(module, type.parameters()[i]) : "...");
  }
  std::map<Carrier, std::string> legend;
  const auto declare = [&](Carrier carrier, std::string_view what) {
    const auto [letter, meaning] = legend_of(carrier, marker);
    legend[carrier] = letter + (" is " + meaning);
    return (letter + std::string(" ")).append(what);
  };
  text += "); expected " + declare(marker.operation->result, name) + '(';
  for (size_t i = 0; i < marker.operation->arity(); ++i) {
    text += (i == 0 ? "" : ", ") + declare(marker.operation->operands[i].carrier, marker.operation->operands[i].name);
  }
  text += ')';
  for (const auto& [carrier, meaning] : legend)
    text += (carrier == legend.begin()->first ? ", where " : ", and ") + meaning;
  return text + "; a parameter may also point to one in Function storage";
}

}  // namespace divscale::ops
