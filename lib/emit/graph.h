#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace divscale::emit {

enum class Type : uint8_t {
  Bool,
  Word,     // 32 bits, signed or not as the primitive sees fit
  Pair,     // two words, low first
  Product,  // the two words of a full multiplication
  Half,
  Single,
  Double,
};

constexpr bool is_float(Type type) { return type == Type::Half || type == Type::Single || type == Type::Double; }

enum class Primitive : uint8_t {
  Constant,
  Parameter,
  Global,  // a word that every entry point sets at its start
  Call,
  Branch,  // as Select, but the value for a true condition is only computed when needed
  Fork,    // as Select, but each value is only computed when needed
  Select,
  MakePair,
  Low,
  High,
  ToFloat,  // ToFloat and ToBits keep the bits; a half lies in the low end of a word
  ToBits,
  Not,
  And,
  Or,
  Differ,
  Add,
  Subtract,
  Multiply,
  MultiplyFull,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  HighestBit,
  SignedMin,
  SignedMax,
  Equal,
  Less,
  SignedLess,
  WordToFloat,
  FloatToWord,
  SignedToFloat,
  FloatToSigned,
  FloatAdd,
  FloatSubtract,
  FloatMultiply,
  FloatDivide,
  FloatNegate,
  FloatAbs,
  FloatLess,
  FloatEqual,
  FloatMin,
  FloatMax,
  FloatConvert,
  Fma,
  Sqrt,
  InverseSqrt,
  Exp2,
  Log2,
  Sin,
  Cos,
  PackHalves,  // two f32 as the halves of a word, each rounded to either neighbour
  UnpackHalf,  // the low half of a word as an f32
  Ldexp,
  Floor,
  Ceil,
  Trunc,
  RoundEven,
  Fract,
};
inline constexpr size_t primitive_count = static_cast<size_t>(Primitive::Fract) + 1;

struct Node;
struct Schedule;
using NodePtr = std::shared_ptr<const Node>;

// A function is known by its name, and its body is only built if it is emitted.
struct Function {
  std::string name;
  Type result;
  std::vector<Type> parameters;
  std::function<NodePtr(const std::vector<NodePtr>& parameters)> body;
  bool is_one_off = false;        // another module is unlikely to need it
  bool relies_on_device = false;  // its float instructions must be the ones measured, and keep zeros' signs and NaNs
  std::shared_ptr<const Schedule> scheduled = {};  // set by a caller that emits it often
};

// Expressions are pure and immutable. Only their shape decides the emitted order, so the order in which a C++ compiler
// evaluates arguments cannot reach the output.
struct Node {
  Primitive primitive;
  Type type;
  std::vector<NodePtr> operands;
  uint64_t literal = 0;  // a constant's bits, or the index of a parameter or a global
  std::shared_ptr<const Function> callee;
};

NodePtr constant(Type type, uint64_t bits);
NodePtr parameter(Type type, size_t index);
NodePtr global(size_t index);
NodePtr call(Function callee, std::vector<NodePtr> arguments);

// Folds constants and identities of integers and booleans, so that one recipe serves every width and mode at no cost.
NodePtr make(Primitive primitive, Type type, std::span<const NodePtr> operands);
inline NodePtr make(Primitive primitive, Type type, std::initializer_list<NodePtr> operands) {
  return make(primitive, type, std::span(operands.begin(), operands.end()));
}

inline bool is_constant(const NodePtr& node) { return node->primitive == Primitive::Constant; }
inline bool is_constant(const NodePtr& node, uint64_t bits) { return is_constant(node) && node->literal == bits; }

}  // namespace divscale::emit
