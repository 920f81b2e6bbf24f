#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "divscale/divscale.h"

namespace divscale::driver {

// A refusal. Its subject is the file at fault, where that is not simply the module being worked on.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : runtime_error(message) {}
  Error(std::string subject, const std::string& message) : runtime_error(message), subject_(std::move(subject)) {}

  const std::string& subject() const { return subject_; }

 private:
  std::string subject_;
};

// A wrong command line.
class UsageError : public Error {
 public:
  using Error::Error;
};

// Collects lines of the form "subject: severity: message", so that those of parallel jobs do not mix.
class Log {
 public:
  explicit Log(std::string subject) : subject_(std::move(subject)) {}

  const std::string& subject() const { return subject_; }

  // A line that is already there is not repeated.
  void say(divscale_severity severity, std::string_view message) { say(subject_, severity, message); }
  void say(std::string_view subject, divscale_severity severity, std::string_view message);
  void say(const std::exception& failure);
  void append(std::string_view lines) { text_ += lines; }

  // Moves the lines to standard error.
  void flush();

 private:
  std::string subject_;
  std::string text_;
};

// "1 marker", "2 markers".
std::string counted(uint64_t count, std::string_view noun);

}  // namespace divscale::driver
