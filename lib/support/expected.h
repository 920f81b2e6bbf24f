#pragma once

#include <optional>
#include <string>
#include <utility>

#include "divscale/divscale.h"

namespace divscale {

struct Failure {
  divscale_status status;
  std::string message;
};

// What a function without a value returns: nothing, or why it failed.
using MaybeFailure = std::optional<Failure>;

// A value or a failure. The core builds without exceptions, and std::expected needs C++23.
template <typename T>
class [[nodiscard]] Expected {
 public:
  Expected(T value) : value_(std::move(value)) {}
  Expected(Failure failure) : failure_(std::move(failure)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  T* operator->() { return &*value_; }
  const Failure& failure() const { return failure_; }

 private:
  std::optional<T> value_;
  Failure failure_{};
};

}  // namespace divscale
