#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "divscale/divscale.hpp"
#include "driver/log.h"

namespace divscale::driver {

// The counters and findings of any number of steps and modules.
class Statistics {
 public:
  Statistics();

  void add(const Result& result);
  // Adds those of one input among many.
  void add(const Statistics& other, const std::string& input);

  uint64_t counter(divscale_counter counter) const { return counters_.at(counter); }

  std::string to_json() const;
  void explain(Log& log) const;

 private:
  struct Finding {
    divscale_finding_kind kind;
    uint32_t id;
    std::string reason;
    std::string remedy;
    std::string file;
    uint32_t line;
    uint64_t count;
    std::string input;
  };

  std::vector<uint64_t> counters_;
  std::vector<Finding> findings_;
  std::set<std::string> requirements_;
};

}  // namespace divscale::driver
