// What the flags ask for: divscale's steps and SPIRV-Tools' passes, in order.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "divscale/divscale.hpp"
#include "driver/device_report.h"
#include "driver/log.h"

namespace divscale::driver {

struct Step {
  divscale_step step;
  Options options;
  std::set<std::string> option_names;  // of those that were given
  Refutations refutations = {};        // by its report
  bool implied = false;                // nobody asked for it
};

// Consecutive pass flags of spirv-opt.
using Passes = std::vector<std::string>;

using Stage = std::variant<Step, Passes>;

// The library's options, then those of the front ends.
std::vector<divscale_flag> option_flags();
std::vector<divscale_flag> step_flags();

// The step that "--name" or "--name=options" stands for.
std::optional<divscale_step> step_of_flag(std::string_view flag);

// Wrong flags throw a UsageError, and a wrong device report an Error.
class Plan {
 public:
  // Sets an option for every step that is added later.
  void set_option(const std::string& name, const std::optional<std::string>& value, Log& log);

  // Adds a step, as in "--lower-div-scale=denorm32=flush,no-fuse". Any other flag is taken for a pass.
  void add_flag(const std::string& flag, Log& log);

  // After the last flag: puts --lower-div-scale first unless it is placed, with the options of the first step, and
  // tells each step of the others, as divscale_run would. Refuses passes that would undo what a step relies on.
  void finish();

  bool has_steps() const;
  const std::vector<Stage>& stages() const { return stages_; }
  const std::vector<std::string>& report_paths() const { return report_paths_; }
  const std::string& stats_path() const { return stats_path_; }
  bool explain() const { return explain_; }

 private:
  void apply(Step& step, const std::string& name, const std::optional<std::string>& value, Log& log);
  void imply_lowering();

  Step common_{DIVSCALE_STEP_LOWER_DIV_SCALE, {}, {}};  // what every step starts from
  std::vector<Stage> stages_;
  std::vector<std::string> report_paths_;
  std::string stats_path_;
  bool explain_ = false;
};

}  // namespace divscale::driver
