#include "judge/console.h"

#include <iomanip>
#include <iostream>
#include <regex>
#include <sstream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace divscale::judge {
namespace {

constexpr size_t progress_columns = 79;

void overwrite_line(const std::string& text) {
  if (isatty(2) != 0) std::cerr << '\r' << left(text, progress_columns).substr(0, progress_columns) << '\r';
}

std::regex compile_filter(const std::string& filter) {
  try {
    return std::regex(filter);
  } catch (const std::regex_error&) {
    throw UsageError("the filter '" + filter + "' is not a regular expression");
  }
}

}  // namespace

std::vector<bool> match_names(const std::vector<std::string>& names, const std::vector<std::string>& filters) {
  std::vector<bool> matches(names.size(), filters.empty());
  for (const std::string& filter : filters) {
    const std::regex expression = compile_filter(filter);
    bool matched = false;
    for (size_t i = 0; i < names.size(); ++i)
      if (std::regex_search(names[i], expression)) matches[i] = matched = true;
    if (!matched) throw UsageError("the filter '" + filter + "' matches no row; --list shows their names");
  }
  return matches;
}

Progress::~Progress() { overwrite_line(""); }

void Progress::show(double done, const std::string& label) {
  constexpr size_t bar = 20;
  overwrite_line("[" + left(std::string(static_cast<size_t>(done * bar), '#'), bar) + "] " +
                 right(decimal(100 * done, 0), 3) + "% " + label);
}

std::string left(const std::string& text, size_t width) {
  return text + std::string(width - std::min(width, text.size()), ' ');
}

std::string right(const std::string& text, size_t width) {
  return std::string(width - std::min(width, text.size()), ' ') + text;
}

std::string decimal(double value, int places) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << value;
  return text.str();
}

}  // namespace divscale::judge
