#pragma once

#include "emit/values.h"

namespace divscale::recipes {

inline constexpr size_t opaque_zero_global = 0;

// Zero for every word, since a fourth power is 0 or 1 modulo 16. A compiler tracks only known bits and ranges, and so
// cannot prove that. The last product makes every bit unknown to it.
inline emit::Function opaque_zero() {
  return {"opaque_zero", emit::Type::Word, {emit::Type::Word}, [](const std::vector<emit::NodePtr>& parameters) {
            const emit::Uint x(parameters[0]);
            const emit::Uint square = x * x;
            return ((square * square >> 2U & 3U) * x).node;
          }};
}

}  // namespace divscale::recipes
