#pragma once

#include <algorithm>
#include <bit>
#include "emit/graph.h"

namespace divscale::emit {

// The value of a primitive on integers and booleans; for any other, that of `otherwise()`.
template <typename Otherwise>
auto evaluate(Primitive primitive, uint64_t first, uint64_t second, uint64_t third, Otherwise otherwise)
    -> decltype(otherwise()) {
  const auto a = static_cast<uint32_t>(first);
  const auto b = static_cast<uint32_t>(second);
  const auto signed_a = static_cast<int32_t>(a);
  const auto signed_b = static_cast<int32_t>(b);
  switch (primitive) {
    case Primitive::Select: return third ^ ((second ^ third) & (0 - first));  // no branch to mispredict
    case Primitive::ToFloat:
    case Primitive::ToBits: return first;
    case Primitive::MakePair: return second << 32 | a;
    case Primitive::Low: return a;
    case Primitive::High: return first >> 32;
    case Primitive::Not: return a ^ 1;
    case Primitive::Add: return a + b;
    case Primitive::Subtract: return a - b;
    case Primitive::Multiply: return a * b;
    case Primitive::MultiplyFull: return first * second;
    case Primitive::And:
    case Primitive::BitAnd: return a & b;
    case Primitive::Or:
    case Primitive::BitOr: return a | b;
    case Primitive::Differ:
    case Primitive::BitXor: return a ^ b;
    case Primitive::ShiftLeft: return a << b % 32;
    case Primitive::ShiftRight: return a >> b % 32;
    case Primitive::HighestBit: return static_cast<uint32_t>(31 - std::countl_zero(a));
    case Primitive::SignedMin: return static_cast<uint32_t>(std::min(signed_a, signed_b));
    case Primitive::SignedMax: return static_cast<uint32_t>(std::max(signed_a, signed_b));
    case Primitive::Equal: return a == b;
    case Primitive::Less: return a < b;
    case Primitive::SignedLess: return signed_a < signed_b;
    default: return otherwise();
  }
}

}  // namespace divscale::emit
