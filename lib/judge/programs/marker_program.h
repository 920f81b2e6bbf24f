// A program of markers, as the generators make it, the oracle reads it and a shader holds it.
#pragma once

#include "judge/checks/marker_checks.h"

namespace divscale::judge::programs {

struct Type {
  divscale_value_kind kind;
  unsigned width;

  bool operator==(const Type&) const = default;
  bool is_float() const { return kind == DIVSCALE_VALUE_FLOAT; }
  const Format& format() const { return is_float() ? formats.at(width / 32) : f32; }
};

constexpr Type integer_type{DIVSCALE_VALUE_INTEGER, 32};
constexpr Type flag_type{DIVSCALE_VALUE_FLAG, 1};
inline Type type_of(const Format& format) { return {DIVSCALE_VALUE_FLOAT, format.width}; }
inline Type type_of(divscale_value value) { return {value.kind, value.width}; }
std::vector<Type> operand_types(const Marker& marker);

// A lane has three operands, since its fourth picks the program. The slot after them is a second load of the first.
constexpr size_t program_operands = 3;
constexpr size_t slot_of_again = program_operands;

enum class Action {
  operand,      // in slot `bits`; as an integer, its low word
  constant,     // that the pass sees
  hidden,       // a constant that only the driver sees: through a built-in, or a varying
  specialized,  // the same, as a specialization constant
  marker,
  flip,     // the input ^ `bits`
  mask,     // the input & `bits`
  select,   // by a flag, the second input or the third
  copy,     // of the first input
  recast,   // an integer as an f32, or a float as an integer: for a double, its words' exclusive or
  combine,  // `hash_factor` times the first integer, plus the second
};

constexpr uint32_t hash_factor = 31;

enum class Route {
  direct,
  call,    // in a function that all such steps share
  branch,  // if the flag `guard` is set, and else the value is input `kept`
  loop,    // `guard` times, and each result takes the place of input `kept`
};

struct Step {
  Action action;
  Type type;
  std::vector<size_t> inputs{};  // earlier steps
  Encoding bits = 0;
  const Marker* marker = nullptr;
  std::optional<Register> own_mode{};
  Route route = Route::direct;
  size_t guard = 0;
  size_t kept = 0;
  bool in_variable = false;  // the value passes through memory, and not through a phi
  bool is_native = false;    // an input modifier, as OpFNegate or FAbs

  bool is_constant() const {
    return action == Action::constant || action == Action::hidden || action == Action::specialized;
  }
  std::string marker_name() const { return marker->signature.name + (own_mode ? "_mode" + own_mode->hex() : ""); }
};

// The last step is the result: an integer, a flag, or a float of the format that the operands have.
struct MarkerProgram {
  std::vector<Step> steps;

  // These return the new step's index.
  size_t add(const Step& step);
  size_t negated(size_t input);
  size_t absolute(size_t input);
  size_t masked(size_t input, Encoding bits);
  size_t trip_count();  // from 0 to 3, by the lane's last operand

  // Only a modifier that goes straight into markers is sure to keep a subnormal, so the others stay on bits.
  void make_modifiers_native(const Format& format);

  std::string listing() const;
};

// How a shader's own code holds floats of the operands' format. Other widths are always in words.
enum class Carriers { integers, floats };

// The programs that share a shader.
struct Batch {
  Format format;
  Carriers carriers = Carriers::integers;
  bool has_bool_flags = false;  // in the markers' signatures, and else words
  std::vector<MarkerProgram> programs{};
};

// The known markers, but for those that need an option.
const std::vector<const Marker*>& usable_markers();

}  // namespace divscale::judge::programs
