// Prints the report of a model device, for tests of what is picked. Like NVIDIA's, it flushes as AMD's hardware does,
// but under RoundingModeRTE only in Fma. Its compiler drops `x * 1`, and its fragment shaders split an Fma.
#include <bit>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "model_device.h"

namespace {

using namespace divscale::model;

uint32_t device(const Site& site) {
  const bool is_fma = site.arithmetic == Arithmetic::Fma;
  if (is_fma && site.stage == DIVSCALE_STAGE_FRAGMENT)
    return std::bit_cast<uint32_t>(static_cast<float>(double{site[0]} * site[1]) + site[2]);
  if (site.arithmetic == Arithmetic::Multiply && site.operands[1]->is_constant && site[1] == 1)
    return site.operands[0]->words[0];
  return (site.declares_rte && !is_fma ? keeping : flushing)(site);
}

}  // namespace

int main() {
  divscale::Probe probe("model");
  probe.add_stage(DIVSCALE_STAGE_FRAGMENT)
      .add_width(32, DIVSCALE_CONTROL_ROUNDING_RTE | DIVSCALE_CONTROL_SIGNED_ZERO_INF_NAN_PRESERVE);
  std::istringstream lines(profile_of(device, probe).text());
  std::cout << R"({"version": 1, "denorm_independence": "all",)" << '\n'
            << R"("rounding_independence": "all",)" << '\n'
            << R"("f32": {"declares_rounding_rte": true, "declares_signed_zero_inf_nan_preserve": true},)"
            << "\n\"profile\": [";
  for (std::string line; std::getline(lines, line);)
    std::cout << '\n' << std::quoted(line) << (lines.peek() != EOF ? "," : "");
  std::cout << "]}\n";
}
