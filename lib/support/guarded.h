#pragma once

#include <new>
#include <type_traits>

#include "divscale/divscale.h"

namespace divscale {

// Keeps exceptions from crossing the C boundary. Only allocation should throw in the core, so a status tells any other
// exception apart.
template <typename T, typename Body>
T guarded([[maybe_unused]] T when_out_of_memory, Body body) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return body();
  } catch (const std::bad_alloc&) {
    return when_out_of_memory;
  } catch (...) {
    if constexpr (std::is_same_v<T, divscale_status>) return DIVSCALE_INTERNAL_ERROR;
    return when_out_of_memory;
  }
#else
  return body();
#endif
}

}  // namespace divscale
