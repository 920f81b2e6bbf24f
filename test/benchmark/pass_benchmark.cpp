// Times the pass on each module of a folder, beside SPIRV-Tools' optimizer with no passes and no validation, which only
// reads the module and writes it again. make_modules.py fills such a folder.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <spirv-tools/optimizer.hpp>

#include "divscale/divscale.h"

namespace {

using Words = std::vector<uint32_t>;

// Bytes held through operator new, counted only while a run is weighed.
struct Heap {
  bool is_counted = false;
  ptrdiff_t held = 0;
  ptrdiff_t peak = 0;

  void count(void* block, ptrdiff_t sign) {
    if (!is_counted) return;
    held += sign * static_cast<ptrdiff_t>(malloc_usable_size(block));
    peak = std::max(peak, held);
  }
} heap;

Words read_module(const std::filesystem::path& path) {
  Words words(std::filesystem::file_size(path) / sizeof(uint32_t));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
  return words;
}

// Returns how many divisions it fused.
uint64_t lower(const Words& words, bool& succeeded) {
  divscale_result* result = divscale_run(words.data(), words.size(), nullptr);
  const divscale_finding* first = divscale_result_finding(result, 0);
  succeeded &=
      divscale_result_status(result) == DIVSCALE_OK && (first == nullptr || first->kind == DIVSCALE_FINDING_PICKED);
  const uint64_t fused = divscale_result_counter(result, DIVSCALE_COUNTER_FUSED);
  divscale_result_destroy(result);
  return fused;
}

bool pass_through_optimizer(const Words& words) {
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Words output;
  return spvtools::Optimizer(SPV_ENV_VULKAN_1_1).Run(words.data(), words.size(), &output, options);
}

// Processor time, the kernel's included.
template <typename Action>
double seconds_for(Action action) {
  const std::clock_t start = std::clock();
  action();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// The two take turns, and each is judged by its best time, so that a busy machine leaves their ratio alone.
void compare(benchmark::State& state, const std::filesystem::path& path) {
  const Words words = read_module(path);
  bool succeeded = true;
  heap = {.is_counted = true};
  const uint64_t fused = lower(words, succeeded);
  heap.is_counted = false;

  double ours = std::numeric_limits<double>::infinity();
  double theirs = ours;
  while (state.KeepRunning()) {
    const double seconds = seconds_for([&] { lower(words, succeeded); });
    state.SetIterationTime(seconds);
    ours = std::min(ours, seconds);
    theirs = std::min(theirs, seconds_for([&] { succeeded &= pass_through_optimizer(words); }));
  }
  if (!succeeded) return state.SkipWithError("a run failed, or left a division unfused");

  const auto bytes = static_cast<double>(words.size() * sizeof(uint32_t));
  state.counters = {{"bytes", bytes},
                    {"fused", static_cast<double>(fused)},
                    {"best_ms", 1000 * ours},
                    {"of_optimizer", ours / theirs},
                    {"heap_per_byte", static_cast<double>(heap.peak) / bytes}};
}

}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  void* block = malloc(std::max<size_t>(size, 1));
  if (block == nullptr) throw std::bad_alloc();
  heap.count(block, 1);
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  heap.count(block, -1);
  free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) {
    std::cerr << "usage: divscale-benchmark [--benchmark_...] FOLDER\n";
    return 2;
  }
  // By default the allocator would keep a small module's pages from run to run, and only the large would pay for them.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
  std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(argv[1]), {});
  std::sort(paths.begin(), paths.end());
  for (const std::filesystem::path& path : paths) {
    const bool is_large = std::filesystem::file_size(path) > 1000000;
    benchmark::RegisterBenchmark(path.stem().c_str(), compare, path)
        ->Iterations(is_large ? 3 : 30)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
