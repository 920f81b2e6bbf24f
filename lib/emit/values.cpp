#include "emit/values.h"

namespace divscale::emit {
namespace {

template <typename T>
T combine(Primitive primitive, const T& a, const T& b) {
  return T(make(primitive, a.node->type, {a.node, b.node}));
}

template <typename T>
Bool compare(Primitive primitive, const T& a, const T& b) {
  return Bool(make(primitive, Type::Bool, {a.node, b.node}));
}

template <typename T>
T choose(Primitive primitive, const Bool& condition, const T& if_true, const T& if_false) {
  return T(make(primitive, if_true.node->type, {condition.node, if_true.node, if_false.node}));
}

}  // namespace

Bool operator!(const Bool& a) { return Bool(make(Primitive::Not, Type::Bool, {a.node})); }
Bool operator&&(const Bool& a, const Bool& b) { return combine(Primitive::And, a, b); }
Bool operator||(const Bool& a, const Bool& b) { return combine(Primitive::Or, a, b); }
Bool differ(const Bool& a, const Bool& b) { return combine(Primitive::Differ, a, b); }

Uint operator+(const Uint& a, const Uint& b) { return combine(Primitive::Add, a, b); }
Uint operator-(const Uint& a, const Uint& b) { return combine(Primitive::Subtract, a, b); }
Uint operator*(const Uint& a, const Uint& b) { return combine(Primitive::Multiply, a, b); }
Uint operator&(const Uint& a, const Uint& b) { return combine(Primitive::BitAnd, a, b); }
Uint operator|(const Uint& a, const Uint& b) { return combine(Primitive::BitOr, a, b); }
Uint operator^(const Uint& a, const Uint& b) { return combine(Primitive::BitXor, a, b); }
Bool operator==(const Uint& a, const Uint& b) { return compare(Primitive::Equal, a, b); }
Bool operator!=(const Uint& a, const Uint& b) { return !(a == b); }
Bool operator<(const Uint& a, const Uint& b) { return compare(Primitive::Less, a, b); }
Uint operator<<(const Uint& a, const Uint& count) { return combine(Primitive::ShiftLeft, a, count); }
Uint operator>>(const Uint& a, const Uint& count) { return combine(Primitive::ShiftRight, a, count); }

Int operator+(const Int& a, const Int& b) { return combine(Primitive::Add, a, b); }
Int operator-(const Int& a, const Int& b) { return combine(Primitive::Subtract, a, b); }
Int min(const Int& a, const Int& b) { return combine(Primitive::SignedMin, a, b); }
Int max(const Int& a, const Int& b) { return combine(Primitive::SignedMax, a, b); }
Bool operator==(const Int& a, const Int& b) { return compare(Primitive::Equal, a, b); }
Bool operator!=(const Int& a, const Int& b) { return !(a == b); }
Bool operator<(const Int& a, const Int& b) { return compare(Primitive::SignedLess, a, b); }
Int highest_bit(const Uint& a) { return Int(make(Primitive::HighestBit, Type::Word, {a.node})); }

Float operator+(const Float& a, const Float& b) { return combine(Primitive::FloatAdd, a, b); }
Float operator-(const Float& a, const Float& b) { return combine(Primitive::FloatSubtract, a, b); }
Float operator*(const Float& a, const Float& b) { return combine(Primitive::FloatMultiply, a, b); }
Float operator/(const Float& a, const Float& b) { return combine(Primitive::FloatDivide, a, b); }
Bool operator<(const Float& a, const Float& b) { return compare(Primitive::FloatLess, a, b); }
Bool operator==(const Float& a, const Float& b) { return compare(Primitive::FloatEqual, a, b); }
Float min(const Float& a, const Float& b) { return combine(Primitive::FloatMin, a, b); }
Float max(const Float& a, const Float& b) { return combine(Primitive::FloatMax, a, b); }
Float operator-(const Float& a) { return apply(Primitive::FloatNegate, a); }
Float apply(Primitive unary, const Float& a) { return Float(make(unary, a.node->type, {a.node})); }

Float fma(const Float& a, const Float& b, const Float& c) {
  return Float(make(Primitive::Fma, a.node->type, {a.node, b.node, c.node}));
}

Float to_single(const Uint& a) { return Float(make(Primitive::WordToFloat, Type::Single, {a.node})); }
Uint truncate_to_uint(const Float& a) { return Uint(make(Primitive::FloatToWord, Type::Word, {a.node})); }
Uint pack_halves(const Float& low, const Float& high) {
  return Uint(make(Primitive::PackHalves, Type::Word, {low.node, high.node}));
}
Float unpack_half(const Uint& word) { return Float(make(Primitive::UnpackHalf, Type::Single, {word.node})); }

Bool select(const Bool& condition, const Bool& if_true, const Bool& if_false) {
  return choose(Primitive::Select, condition, if_true, if_false);
}

Uint select(const Bool& condition, const Uint& if_true, const Uint& if_false) {
  return choose(Primitive::Select, condition, if_true, if_false);
}

Int select(const Bool& condition, const Int& if_true, const Int& if_false) {
  return choose(Primitive::Select, condition, if_true, if_false);
}

Float select(const Bool& condition, const Float& if_true, const Float& if_false) {
  return choose(Primitive::Select, condition, if_true, if_false);
}

Bool branch(const Bool& condition, const Bool& rare, const Bool& usual) {
  return choose(Primitive::Branch, condition, rare, usual);
}

}  // namespace divscale::emit
