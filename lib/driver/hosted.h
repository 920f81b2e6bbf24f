// divscale's flags inside spirv-opt, whose code lets no exception pass. Messages go to standard error, because
// spirv-opt's own consumer prints warnings where "-o -" writes the module.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "driver/pipeline.h"

namespace divscale::driver {

class HostedPlan {
 public:
  // Both return false after saying what is wrong. `arguments` are all of spirv-opt's, which name its files.
  bool add_flags(const std::vector<std::string>& flags, const std::vector<std::string>& arguments) noexcept;
  bool run(const std::function<void(const Plan&, Pipeline&)>& work) noexcept;

  bool has_steps() const { return plan_.has_steps(); }

 private:
  Plan plan_;
};

// For `work` to throw where SPIRV-Tools has already said why it failed.
struct AlreadyReported : std::exception {};

std::vector<std::string> without_steps(std::vector<std::string> flags);

}  // namespace divscale::driver
