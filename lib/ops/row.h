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

using recipes::Setting;

// What an operand or a result is.
enum class Carrier : uint8_t {
  Float,  // of the operation's width
  Flag,
  Other,  // a number of the width in Setting::detail
};

struct Operand {
  Carrier carrier = Carrier::Float;
  const char* name = nullptr;

  constexpr Operand() = default;
  constexpr Operand(const char* float_name) : name(float_name) {}
  constexpr Operand(Carrier kind, const char* own_name) : carrier(kind), name(own_name) {}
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

// Builds an operation's graph from those of its operands.
using Recipe = emit::NodePtr (*)(const Setting& setting, std::span<const emit::NodePtr> operands);

inline emit::Bits value_of(const emit::NodePtr& node, const emit::Bits* /*type*/) {
  return emit::Bits::from_node(node);
}
inline emit::Bool value_of(const emit::NodePtr& node, const emit::Bool* /*type*/) { return emit::Bool(node); }
inline emit::NodePtr node_of(const emit::Bits& value) { return value.node(); }
inline emit::NodePtr node_of(const emit::Bool& value) { return value.node; }

template <typename Result, typename... Operands>
emit::NodePtr call_typed(Result (*function)(const Setting&, const Operands&...), const Setting& setting,
                         std::span<const emit::NodePtr> operands) {
  return [&]<size_t... index>(std::index_sequence<index...>) {
    return node_of(function(setting, value_of(operands[index], static_cast<const Operands*>(nullptr))...));
  }
  (std::index_sequence_for<Operands...>());
}

// A function of lib/recipes, which takes a setting and typed values, as a Recipe.
template <auto function>
emit::NodePtr recipe(const Setting& setting, std::span<const emit::NodePtr> operands) {
  return call_typed(function, setting, operands);
}

template <emit::Primitive primitive>
emit::NodePtr instruction(const Setting& setting, std::span<const emit::NodePtr> operands) {
  std::vector<emit::NodePtr> floats;
  for (const emit::NodePtr& bits : operands)
    floats.push_back(setting.format.as_float(emit::Bits::from_node(bits)).node);
  return softfloat::Format::as_bits(emit::Float(make(primitive, setting.format.float_type(), floats))).node();
}

enum Trait : uint8_t {
  // What the code depends on. Helpers that differ in nothing else are one.
  ReadsDenorm = 1,  // the exact recipe; the controlled one always does
  ReadsRounding = 2,
  ReadsScaleRules = 4,
  UsesFma = 8,      // where it is trusted
  UsesFloats = 16,  // of its own width, where the module has them

  Arithmetic = 32,  // it may be a step of a guest's division
  Original = 64,    // its markers need no --all-markers
};

// How the size of a result follows from those of the operands. analysis/bound.cpp has the rules.
enum class Magnitude : uint8_t {
  Unflushed,  // anything, in any mode
  Unknown,
  Sum,
  Product,
  ProductSum,
  Quotient,
  Root,
  Integer,
  Fraction,
  AnOperand,
  Narrowed,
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

// The instructions of a shader's own that are an operation, and what the steps make of them.
struct Native {
  UpTo<Opcode, 12> opcodes = {};
  Recipe controlled = nullptr;
  Recipe on_device = nullptr;  // for an entry point without a mode
  std::optional<divscale_step> exact_step = {};
};

struct Row {
  std::string_view name;  // as in markers and helpers: "div_scale"
  Carrier result = Carrier::Float;
  UpTo<Operand, most_operands> operands = {};
  unsigned marker_widths = 0;  // 16, 32 and 64, as bits
  unsigned traits = 0;
  Magnitude magnitude = Magnitude::Unknown;
  Recipe exact = nullptr;

  // The subnormal mode that the exact recipe follows, where that is not simply the setting's.
  softfloat::Denorm (*own_denorm)(const Setting& setting) = nullptr;
  // Whether a constant last operand is worth a helper of its own.
  bool (*gains_from)(const Setting& setting, uint64_t constant) = nullptr;

  Native native = {};

  constexpr bool has(unsigned trait) const { return (traits & trait) != 0; }
  constexpr bool has_marker(unsigned width) const { return (marker_widths & width) != 0; }
  constexpr size_t arity() const { return operands.count; }
};

}  // namespace divscale::ops
