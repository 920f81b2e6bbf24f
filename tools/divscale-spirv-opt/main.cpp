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

namespace {

void print_help_on_steps() {
  std::puts("\nSteps of divscale. Options follow the step: --lower-div-scale=denorm32=flush,no-fuse");
  for (const divscale_flag& step : divscale::driver::step_flags()) {
    std::printf("  --%s[=<option>,...]\n               %s\n", step.name, step.help);
  }
  std::puts("\nOptions of divscale's steps:");
  for (const divscale_flag& option : divscale::driver::option_flags()) {
    const bool bare = option.values == nullptr;
    std::printf("  %s%s%s\n               %s\n", option.name, bare ? "" : "=", bare ? "" : option.values, option.help);
  }
}

}  // namespace

int main(int argc, const char** argv) {
  spvtools::OptimizerWithSteps::arguments.assign(argv + 1, argv + argc);
  const int status = spirv_opt_main(argc, argv);
  if (std::any_of(argv + 1, argv + argc, [](std::string_view flag) { return flag == "--help" || flag == "-h"; })) {
    print_help_on_steps();
  }
  // spirv-opt does not look whether what it printed arrived.
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  std::fputs("error: cannot write to standard output\n", stderr);
  return 1;
}
