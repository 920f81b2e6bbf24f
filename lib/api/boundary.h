#pragma once

#include <new>
#include <type_traits>

#include "passes/options.h"

struct divscale_options : divscale::passes::Options {};

// Options share the entries, so a change makes new ones.
struct divscale_profile {
  explicit divscale_profile(divscale::profile::Profile own)
      : profile(std::make_shared<divscale::profile::Profile>(std::move(own))), text(to_text(*profile)) {}

  std::shared_ptr<const divscale::profile::Profile> profile;
  std::string text;
};

namespace divscale::api {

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

// For a setter.
template <typename Change>
divscale_status change(const void* object, bool arguments_are_valid, Change apply) {
  if (object == nullptr || !arguments_are_valid) return DIVSCALE_INVALID_ARGUMENT;
  return guarded(DIVSCALE_OUT_OF_MEMORY, [&] {
    apply();
    return DIVSCALE_OK;
  });
}

constexpr bool is_independence(divscale_independence independence) {
  return independence >= DIVSCALE_INDEPENDENCE_32_BIT_ONLY && independence <= DIVSCALE_INDEPENDENCE_NONE;
}

// Null past the end.
template <typename Range>
auto* element(const Range& range, size_t index) {
  return index < range.size() ? &range[index] : nullptr;
}

}  // namespace divscale::api
