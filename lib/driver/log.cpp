#include "driver/log.h"

#include <cstdio>
#include <new>

#include "support/text.h"

namespace divscale::driver {
namespace {

const char* label_of(divscale_severity severity) {
  switch (severity) {
    case DIVSCALE_SEVERITY_ERROR: return ": error: ";
    case DIVSCALE_SEVERITY_WARNING: return ": warning: ";
    default: return ": note: ";
  }
}

}  // namespace

void Log::say(std::string_view subject, divscale_severity severity, std::string_view message) {
  const std::string line = printable(subject) + label_of(severity) + std::string(message) + '\n';
  if (text_.find(line) == std::string::npos) text_ += line;
}

void Log::say(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  if (error != nullptr) {
    say(error->subject().empty() ? subject_ : error->subject(), DIVSCALE_SEVERITY_ERROR, error->what());
  } else if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) {
    say(DIVSCALE_SEVERITY_ERROR, "out of memory");
  } else {
    say(DIVSCALE_SEVERITY_ERROR, printable(failure.what()));
  }
}

void Log::flush() {
  std::fputs(text_.c_str(), stderr);
  text_.clear();
}

std::string counted(uint64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace divscale::driver
