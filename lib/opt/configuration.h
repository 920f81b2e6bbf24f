// Settings in the form that SPIRV-Tools takes.
#pragma once

#include <spirv-tools/libspirv.hpp>
#include <string>
#include <string_view>

#include "opt/settings.h"

namespace divscale::opt {

inline constexpr spv_target_env universal_env = SPV_ENV_UNIVERSAL_1_6;

template <typename Optimizer>
concept CanPreserveInterface = requires(Optimizer& optimizer) {
  optimizer.RegisterPassesFromFlags({}, true);
};

struct Configuration {
  explicit Configuration(const Settings& settings);

  spv_target_env env = universal_env;
  spvtools::ValidatorOptions validator;
  spvtools::OptimizerOptions optimizer;
};

// A message of SPIRV-Tools, which may quote the module, as one printable line.
std::string one_line(std::string_view message);

// Stores the first error that SPIRV-Tools reports.
spvtools::MessageConsumer keep_first_error(std::string& error);

}  // namespace divscale::opt
