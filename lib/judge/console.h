// What the commands share: choosing rows, and showing progress.
#pragma once

#include <iosfwd>
#include <stdexcept>
#include <string>
#include <vector>

namespace divscale::judge {

// The command line asks for something that cannot be.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Which names match any of the regular expressions; all, if there are none. Throws if one matches nothing.
std::vector<bool> match_names(const std::vector<std::string>& names, const std::vector<std::string>& filters);

template <class Row>
std::vector<Row> filter_rows(const std::vector<Row>& rows, const std::vector<std::string>& filters) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const Row& row : rows) names.push_back(row.name);
  const std::vector<bool> matches = match_names(names, filters);
  std::vector<Row> kept;
  for (size_t i = 0; i < rows.size(); ++i)
    if (matches[i]) kept.push_back(rows[i]);
  return kept;
}

// A bar on standard error, if that is a terminal. It is gone when the object is.
class Progress {
 public:
  Progress(double done, const std::string& label) { show(done, label); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  static void show(double done, const std::string& label);
};

std::string left(const std::string& text, size_t width);
std::string right(const std::string& text, size_t width);
std::string decimal(double value, int places);

}  // namespace divscale::judge
