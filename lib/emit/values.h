#pragma once

#include "emit/graph.h"

// Typed scalars over the graph. Literals convert implicitly, so recipes read like ordinary arithmetic.
namespace divscale::emit {

struct Bool {
  Bool(bool value) : node(constant(Type::Bool, value ? 1 : 0)) {}
  explicit Bool(NodePtr expression) : node(std::move(expression)) {}
  NodePtr node;
};

Bool operator!(const Bool& a);
Bool operator&&(const Bool& a, const Bool& b);
Bool operator||(const Bool& a, const Bool& b);
Bool differ(const Bool& a, const Bool& b);

// Wraps around.
struct Uint {
  Uint(uint32_t value = 0) : node(constant(Type::Word, value)) {}
  explicit Uint(NodePtr expression) : node(std::move(expression)) {}
  NodePtr node;
};

Uint operator+(const Uint& a, const Uint& b);
Uint operator-(const Uint& a, const Uint& b);
Uint operator*(const Uint& a, const Uint& b);
Uint operator&(const Uint& a, const Uint& b);
Uint operator|(const Uint& a, const Uint& b);
Uint operator^(const Uint& a, const Uint& b);
Bool operator==(const Uint& a, const Uint& b);
Bool operator!=(const Uint& a, const Uint& b);
Bool operator<(const Uint& a, const Uint& b);

// The count must be below 32.
Uint operator<<(const Uint& a, const Uint& count);
Uint operator>>(const Uint& a, const Uint& count);

// For exponents and counts.
struct Int {
  Int(int value) : node(constant(Type::Word, static_cast<uint32_t>(value))) {}
  explicit Int(NodePtr expression) : node(std::move(expression)) {}
  NodePtr node;
};

Int operator+(const Int& a, const Int& b);
Int operator-(const Int& a, const Int& b);
Bool operator==(const Int& a, const Int& b);
Bool operator!=(const Int& a, const Int& b);
Bool operator<(const Int& a, const Int& b);
inline Bool operator>(const Int& a, const Int& b) { return b < a; }
inline Bool operator<=(const Int& a, const Int& b) { return !(b < a); }
inline Bool operator>=(const Int& a, const Int& b) { return !(a < b); }
Int min(const Int& a, const Int& b);
Int max(const Int& a, const Int& b);
inline Int clamp(const Int& a, const Int& lowest, const Int& highest) { return min(max(a, lowest), highest); }

inline Int as_int(const Uint& a) { return Int(a.node); }
inline Uint as_uint(const Int& a) { return Uint(a.node); }

// The position of the highest set bit, or -1.
Int highest_bit(const Uint& a);

// Computed by the device, with no more precision than Vulkan promises. No two operations are contracted.
struct Float {
  explicit Float(NodePtr expression) : node(std::move(expression)) {}
  NodePtr node;
};

Float operator+(const Float& a, const Float& b);
Float operator-(const Float& a, const Float& b);
Float operator*(const Float& a, const Float& b);
Float operator/(const Float& a, const Float& b);
Float operator-(const Float& a);
Bool operator<(const Float& a, const Float& b);
Bool operator==(const Float& a, const Float& b);
Float fma(const Float& a, const Float& b, const Float& c);
Float apply(Primitive unary, const Float& a);
Float min(const Float& a, const Float& b);
Float max(const Float& a, const Float& b);
inline Float clamp(const Float& a, const Float& lowest, const Float& highest) { return min(max(a, lowest), highest); }
inline Float abs(const Float& a) { return apply(Primitive::FloatAbs, a); }

Float to_single(const Uint& a);
Uint truncate_to_uint(const Float& a);
Uint pack_halves(const Float& low, const Float& high);
Float unpack_half(const Uint& word);

Bool select(const Bool& condition, const Bool& if_true, const Bool& if_false);
Uint select(const Bool& condition, const Uint& if_true, const Uint& if_false);
Int select(const Bool& condition, const Int& if_true, const Int& if_false);
Float select(const Bool& condition, const Float& if_true, const Float& if_false);

// As || and &&, where the second may be poison unless it decides. A driver may take whatever is computed from a NaN or
// an infinity to be undefined, `true || x` included, but not the side that a select leaves.
inline Bool or_else(const Bool& first, const Bool& second) { return select(first, Bool(true), second); }
inline Bool and_then(const Bool& first, const Bool& second) { return select(first, second, Bool(false)); }

inline Uint one_if(const Bool& condition) { return select(condition, Uint(1), Uint(0)); }

// As select, for a condition that is rarely true: what only `rare` needs is computed behind a branch.
Bool branch(const Bool& condition, const Bool& rare, const Bool& usual);

}  // namespace divscale::emit
