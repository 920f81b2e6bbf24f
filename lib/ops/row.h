// What the table says of one operation.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include "divscale/divscale.h"
#include "recipes/setting.h"
#include "softfloat/widths.h"
#include "spirv/instruction.h"

namespace divscale::ops {

using recipes::Method;
using recipes::Setting;
using softfloat::Known;

// What an operand or a result is.
enum class Carrier : uint8_t {
  Float,  // of the operation's width
  Flag,
  Integer,  // of 32 bits, but for the shader's own ldexp, whose width is in Setting::detail
  Wider,    // a float of the width in Setting::detail
};

constexpr bool is_float(Carrier carrier) { return carrier == Carrier::Float || carrier == Carrier::Wider; }

struct Operand {
  Carrier carrier = Carrier::Float;
  const char* name = nullptr;
  uint32_t selecting_bits = 0;  // for an integer that selects a case (usually a constant): the bits that matter

  constexpr Operand() = default;
  constexpr Operand(const char* float_name) : name(float_name) {}
  constexpr Operand(Carrier kind, const char* own_name, uint32_t selecting = 0)
      : carrier(kind), name(own_name), selecting_bits(selecting) {}
};

// An array that knows how much of it is filled.
template <typename T, size_t capacity>
struct UpTo : std::array<T, capacity> {
  size_t count = 0;

  constexpr UpTo(std::initializer_list<T> items = {}) : std::array<T, capacity>{}, count(items.size()) {
    std::copy(items.begin(), items.end(), this->begin());
  }
};

inline constexpr size_t most_operands = 4;

// An operand of a recipe.
struct Input {
  emit::NodePtr node;
  Known known;
};

// Builds an operation's graph from those of its operands.
using Recipe = emit::NodePtr (*)(const Setting& setting, std::span<const Input> operands);

inline softfloat::Real value_of(const Input& input, const emit::Bits* /*type*/) {
  return {emit::Bits::from_node(input.node), input.known};
}
inline emit::Bool value_of(const Input& input, const emit::Bool* /*type*/) { return emit::Bool(input.node); }
inline emit::NodePtr node_of(const emit::Bits& value) { return value.node(); }
inline emit::NodePtr node_of(const emit::Bool& value) { return value.node; }

template <typename Result, typename... Operands>
emit::NodePtr call_typed(Result (*function)(const Setting&, const Operands&...), const Setting& setting,
                         std::span<const Input> operands) {
  return [&]<size_t... index>(std::index_sequence<index...>) {
    return node_of(function(setting, value_of(operands[index], static_cast<const Operands*>(nullptr))...));
  }
  (std::index_sequence_for<Operands...>());
}

// Wraps a function of lib/recipes, which takes a setting and typed values, as a Recipe.
template <auto function>
emit::NodePtr recipe(const Setting& setting, std::span<const Input> operands) {
  return call_typed(function, setting, operands);
}

template <emit::Primitive primitive>
emit::NodePtr instruction(const Setting& setting, std::span<const Input> operands) {
  std::vector<emit::NodePtr> floats;
  for (const Input& bits : operands) floats.push_back(setting.format.as_float(emit::Bits::from_node(bits.node)).node);
  return softfloat::Format::as_bits(emit::Float(make(primitive, setting.format.float_type(), floats))).node();
}

// What an implementation needs of the mode, width and operands. Its method says what it needs of the device.
enum Need : uint16_t {
  Nearest = 1 << 0,       // the mode rounds to nearest even
  Ordinary = 1 << 1,      // one mode, which flushes all subnormals or none, and lets halves overflow
  Flushing = 1 << 2,      // the mode flushes
  Keeping = 1 << 3,       // the mode keeps subnormals
  Wide = 1 << 4,          // f32 or f64
  Single = 1 << 5,        // f32
  HiddenFactor = 1 << 6,  // one factor is hidden, or the driver might fold the product and round it
  KeptSpecials = 1 << 7,  // SignedZeroInfNanPreserve is declared; only Fast code is used without it
  InSingles = 1 << 8,     // f16, for code that computes with the device's f32 instructions
  NoHalves = 1 << 9,      // the module lacks Float16
  Branch = 1 << 10,       // the code has a branch, which markers avoid under a profile or --fast
};

// What all implementations of a method need.
constexpr unsigned needs_of(Method method) {
  switch (method) {
    case Method::Fast:
    case Method::Native: return Nearest | Ordinary;
    case Method::Flushed: return Nearest | Ordinary | Flushing;
    case Method::Guarded: return Nearest | Ordinary | Keeping | Wide | Branch;
    case Method::TrustIeee: return Nearest | Ordinary | Wide;
    case Method::TrustFma: return Wide;
    default: return 0;
  }
}

// Of the entries for one method, the first whose needs are met serves.
// Two methods need no entry in a row's list: Flushed uses the Native recipe, and Controlled falls back on Portable.
struct Implementation {
  Method method = Method::Portable;
  Recipe recipe = nullptr;
  unsigned needs = 0;
};
using Implementations = UpTo<Implementation, 10>;

enum Trait : uint32_t {
  // The settings that an exact recipe depends on. Variants that differ only in other settings share a helper.
  ReadsInputs = 1 << 0,  // this and FlushesResults are the subnormal mode; controlled recipes follow both
  FlushesResults = 1 << 1,
  ReadsRounding = 1 << 2,  // also applies to a controlled recipe
  PassesNans = 1 << 3,
  Overflows = 1 << 4,
  ReadsDx10Clamp = 1 << 5,
  ReadsScaleRules = 1 << 6,
  UsesFloats = 1 << 7,   // it uses floats of its own width, if the module has them
  HasFastPath = 1 << 8,  // it has one range test or a long kernel, which facts about the operands do not make cheaper

  MayPassSubnormal = 1 << 9,  // even under a mode that flushes
  SumOrProduct = 1 << 10,
  Plain = 1 << 11,             // its native code is sums and products alone, with no comparison or select
  Arithmetic = 1 << 12,        // it may be a step of a guest's division
  InDivision = 1 << 13,        // LLVM's division sequences are made of it
  ReadsWiderInputs = 1 << 14,  // operands of twice the width follow that width's subnormal mode
  KeepsSubnormalsOnGfx7 = 1 << 15,
  AbsorbsNans = 1 << 16,  // all NaNs give the same result
};

// The traits of an operation that reads its operands, passes a NaN, and rounds its result.
inline constexpr unsigned rounds = ReadsInputs | FlushesResults | ReadsRounding | PassesNans | Overflows;

// How the facts of a result follow from those of the operands. facts/transfer.cpp has the rules.
enum class Yields : uint8_t {
  Anything,
  Sum,
  Product,
  ProductSum,
  Quotient,
  Root,
  WholeNumber,
  Fraction,
  AnOperand,   // one of the operands, perhaps with another sign
  Extreme,     // a minimum or maximum, which prefers a number to a NaN
  Scaled,      // by a power of two
  Normalized,  // scaled, and never to a subnormal
  Widened,
  Narrowed,
  Everyday,  // zero or a normal number
  Saturated,
  Truth,
};

// An opcode, or an instruction of GLSL.std.450.
struct Opcode {
  static constexpr uint16_t first_extended = spirv::word(spirv::op_fma) + 1;
  uint16_t code = 0;

  constexpr Opcode() = default;
  constexpr Opcode(spirv::Op opcode) : code(static_cast<uint16_t>(opcode)) {}
  constexpr Opcode(GLSLstd450 extended) : code(static_cast<uint16_t>(first_extended + static_cast<int>(extended))) {}
};

// The SPIR-V instructions that decode to this operation.
struct OwnInstructions {
  UpTo<Opcode, 12> opcodes = {};
  Recipe unchanged = nullptr;  // for an entry point without a mode, where it shares code with one that has a mode
  std::optional<divscale_step> exact_step = {};
};

struct Row {
  std::string_view name;  // as in helpers: "div_scale"
  // The marker's name after "amd_", if it is not `name` plus "_fW". W stands for the width, and D for twice that.
  std::string_view marker = {};
  Carrier result = Carrier::Float;
  UpTo<Operand, most_operands> operands = {};
  unsigned marker_widths = 0;    // the widths at which it has a marker, as a sum of 16, 32 and 64
  unsigned unproven_widths = 0;  // those for which no result from AMD's hardware is known
  unsigned traits = 0;
  Yields yields = Yields::Anything;
  Implementations implementations = {};

  // Overrides the subnormal mode that the exact recipe follows. If null, the recipe follows the setting's.
  softfloat::Denorm (*own_denorm)(const Setting& setting) = nullptr;
  // Whether a constant last operand is worth a helper of its own.
  bool (*gains_from)(const Setting& setting, uint64_t constant) = nullptr;

  std::string_view on_gfx7 = {};  // the row that --guest=gfx7 puts in its place, at the widths that it has

  OwnInstructions own = {};

  constexpr bool has(unsigned trait) const { return (traits & trait) != 0; }
  constexpr bool has(Method method) const {
    return std::any_of(implementations.begin(), implementations.end(),
                       [&](const Implementation& each) { return each.recipe != nullptr && each.method == method; });
  }
  constexpr bool has_marker(unsigned width) const { return (marker_widths & width) != 0; }
  constexpr size_t arity() const { return operands.count; }
  constexpr bool converts() const { return result == Carrier::Wider || operands[0].carrier == Carrier::Wider; }

  // The operand that may be built into a helper, where it is a constant.
  constexpr std::optional<size_t> foldable_operand() const {
    for (size_t i = 0; i < arity(); ++i) {
      if (operands[i].selecting_bits != 0) return i;
    }
    return gains_from != nullptr ? std::optional(arity() - 1) : std::nullopt;
  }
};

}  // namespace divscale::ops
