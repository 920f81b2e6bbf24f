#pragma once

#include "passes/options.h"
#include "support/guarded.h"

struct divscale_options : divscale::passes::Options {};

// Options share the entries, so a change makes new ones.
struct divscale_profile {
  explicit divscale_profile(divscale::profile::Profile own)
      : profile(std::make_shared<divscale::profile::Profile>(std::move(own))), text(to_text(*profile)) {}

  std::shared_ptr<const divscale::profile::Profile> profile;
  std::string text;
};

namespace divscale::api {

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
