#pragma once

#include "passes/options.h"

struct divscale_options : divscale::passes::Options {};

namespace divscale::api {

// Keeps exceptions from crossing the C boundary. Only allocation throws in the core.
template <typename T, typename Body>
T guarded([[maybe_unused]] T when_out_of_memory, Body body) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return body();
  } catch (...) {
    return when_out_of_memory;
  }
#else
  return body();
#endif
}

// Null past the end.
template <typename Range>
auto* element(const Range& range, size_t index) {
  return index < range.size() ? &range[index] : nullptr;
}

}  // namespace divscale::api
