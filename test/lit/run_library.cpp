// divscale-run-library STEP... <INPUT >OUTPUT: the library as a front end, for tests that compare it with the others.
#include <iostream>
#include <string>

#include "../integration/read_words.h"
#include "divscale/divscale.hpp"

int main(int argc, char** argv) {
  divscale::Options options;
  for (const std::string flag : std::span(argv + 1, argv + argc)) {
    for (int step = 0; divscale_step_flag(step) != nullptr; ++step) {
      if (flag.substr(2) == divscale_step_flag(step)->name) options.add_step(static_cast<divscale_step>(step));
    }
  }
  const divscale::Result result = divscale::run(read_words(stdin), options);
  std::cerr << result.error();
  std::fwrite(result.words().data(), sizeof(uint32_t), result.words().size(), stdout);
  return result ? 0 : 1;
}
