// spirv-opt's own source, compiled around an optimizer that knows divscale's flags.
#include <algorithm>
#include <cstdio>
#include <string_view>

#include "opt/pass/optimizer_with_steps.h"

#define Optimizer OptimizerWithSteps
#define main spirv_opt_main
#include "tools/opt/opt.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main
#undef Optimizer

int main(int argc, const char** argv) {
  spvtools::OptimizerWithSteps::arguments.assign(argv + 1, argv + argc);
  const int status = spirv_opt_main(argc, argv);
  if (std::none_of(argv + 1, argv + argc, [](std::string_view flag) { return flag == "--help" || flag == "-h"; })) {
    return status;
  }
  std::puts("\nSteps of divscale. Options follow the step: --lower-div-scale=denorm32=flush,no-fuse");
  for (const divscale_flag& step : divscale::driver::step_flags()) {
    std::printf("  --%s[=<option>,...]\n               %s\n", step.name, step.help);
  }
  std::puts("\nOptions of divscale's steps:");
  for (const divscale_flag& option : divscale::driver::option_flags()) {
    const bool bare = option.values == nullptr;
    std::printf("  %s%s%s\n               %s\n", option.name, bare ? "" : "=", bare ? "" : option.values, option.help);
  }
  return status;
}
