// Runs the module on standard input through every entry of the API from many threads, which share objects.
#include <algorithm>
#include <array>
#include <divscale/divscale.hpp>
#include <thread>

#include "../read_words.h"

namespace {

struct Seen {
  std::vector<uint32_t> words;
  std::vector<uint64_t> numbers;

  void add(const divscale::Result& result) {
    words.insert(words.end(), result.words().begin(), result.words().end());
    numbers.insert(numbers.end(), {result.diagnostics().size(), result.findings().size()});
  }
  bool operator==(const Seen&) const = default;
};

Seen use_everything(const std::vector<uint32_t>& module, const divscale::Options& shared) {
  Seen seen;
  seen.numbers = {shared.cache_key(), divscale_trust_fma_recipe(32), divscale_trust_fma_recipe(64)};
  seen.add(divscale::run(module, shared));
  seen.add(divscale::run(module, divscale::Options(shared).set_flag("no-fuse").remember_modes(module)));
  seen.add(divscale::run_step(module, DIVSCALE_STEP_EXACT_DIV, shared));
  seen.add(divscale::run(std::span(module).first(7), shared));
  seen.add(divscale::inspect(module));
  return seen;
}

}  // namespace

int main() {
  const std::vector<uint32_t> module = read_words(stdin);
  divscale::Options shared;
  for (int step = 0; divscale_step_flag(step) != nullptr; ++step) shared.add_step(static_cast<divscale_step>(step));
  shared.set_denorm(32, DIVSCALE_DENORM_FLUSH);

  // Nothing has run yet, so anything that is set up on first use is raced for too.
  std::array<Seen, 8> seen;
  std::vector<std::thread> threads;
  threads.reserve(seen.size());
  for (Seen& mine : seen) threads.emplace_back([&] { mine = use_everything(module, shared); });
  for (std::thread& thread : threads) thread.join();

  const Seen alone = use_everything(module, shared);
  const bool fused = divscale::run(module, shared).counter(DIVSCALE_COUNTER_FUSED) == 1;
  return fused && std::all_of(seen.begin(), seen.end(), [&](const Seen& mine) { return mine == alone; }) ? 0 : 1;
}
