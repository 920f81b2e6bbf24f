// How far each sweep has come, kept in a file so that a later run can go on.
#pragma once

#include <map>

#include "judge/checks/check.h"

namespace divscale::judge {

class Journal {
 public:
  // An empty path keeps nothing. Throws if the file exists and is something else.
  explicit Journal(std::string path);

  // What is known about a sweep, which is nothing unless the same device ran the same code with the same stride.
  Outcome& entry(const std::string& sweep, const device::Info& device, const Words& code, uint32_t stride);

  // Replaces the file in one step, so that a kill leaves the old one whole.
  void save() const;

 private:
  std::string path_;
  std::map<std::string, Outcome> entries_;
};

}  // namespace divscale::judge
