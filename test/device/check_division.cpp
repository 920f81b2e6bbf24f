// divscale-check-division [--f64] [--flush] SHADER.spv
//
// Runs a lowered shader that returns operand 0 / operand 1 where operand 3 is odd, and fails on any wrong quotient.
#include <iostream>

#include "judge/checks/verify.h"

int main(int argc, char** argv) try {
  using namespace divscale::judge;
  Lowering lowering{f32};
  std::vector<std::string> paths;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    if (argument == "--f64")
      lowering.format = f64;
    else if (argument == "--flush")
      lowering.mode = Mode::flush;
    else
      paths.push_back(argument);
  }
  if (paths.size() != 1) {
    std::cerr << "usage: divscale-check-division [--f64] [--flush] SHADER.spv\n";
    return 2;
  }

  Check check = division_check(lowering, "", "", {}, Match::any_nan);
  check.make_case = [divide = check.make_case](Generator& generator, uint64_t index) {
    Case c = divide(generator, index);
    c.operands[3] = 1;
    c.answer->flag.reset();
    return c;
  };
  divscale::device::Device device;
  Scoreboard board(std::cout, device.info());
  board.add(paths[0], run_check(device, check, device.compile(read_module(paths[0])), {.cases = 100000}));
  return board.finish() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "divscale-check-division: " << error.what() << '\n';
  return 1;
}
