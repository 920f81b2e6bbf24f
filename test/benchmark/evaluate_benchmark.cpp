// The time of one marker on the host: through a resolved evaluator, on everyday operands and on any bits, and by name.
#include <benchmark/benchmark.h>

#include <array>
#include <random>
#include <string>

#include "divscale/divscale.hpp"

namespace {

using Operands = std::array<uint64_t, 4>;
constexpr size_t case_count = 4096;

std::vector<Operands> make_cases(const divscale_marker& marker, bool everyday) {
  std::mt19937_64 random(1);
  std::vector<Operands> cases(case_count);
  for (Operands& operands : cases) {
    for (size_t i = 0; i < marker.operand_count; ++i) {
      const unsigned width = marker.operands[i].width;
      operands[i] = random() >> (64 - width);
      // The exponent's top five bits become 10000.
      if (everyday)
        operands[i] = width == 1 ? 0 : (operands[i] & ~(uint64_t{31} << (width - 6))) | uint64_t{16} << (width - 6);
    }
  }
  return cases;
}

void resolved(benchmark::State& state, const divscale_marker& marker, bool everyday) {
  const std::vector<Operands> cases = make_cases(marker, everyday);
  const divscale_evaluator* evaluator = nullptr;
  if (divscale_resolve(marker.name, nullptr, &evaluator) != DIVSCALE_OK) return state.SkipWithError("not resolved");
  for (size_t i = 0; state.KeepRunning(); ++i) {
    benchmark::DoNotOptimize(divscale_evaluator_run(evaluator, cases[i % case_count].data()));
  }
}

void by_name(benchmark::State& state, const divscale_marker& marker) {
  const std::vector<Operands> cases = make_cases(marker, true);
  uint64_t result = 0;
  for (size_t i = 0; state.KeepRunning(); ++i) {
    benchmark::DoNotOptimize(
        divscale_evaluate(marker.name, nullptr, cases[i % case_count].data(), marker.operand_count, &result));
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const divscale_marker& marker : divscale::markers()) {
    const std::string name = marker.name;
    benchmark::RegisterBenchmark((name + "/everyday").c_str(), resolved, marker, true);
    benchmark::RegisterBenchmark((name + "/any-bits").c_str(), resolved, marker, false);
    benchmark::RegisterBenchmark((name + "/by-name").c_str(), by_name, marker);
  }
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 1 : 0;
}
