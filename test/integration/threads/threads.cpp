// Runs the module on standard input through every entry of the API from many threads, which share objects.
#include <algorithm>
#include <array>
#include <barrier>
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
  void add(uint64_t number) { numbers.push_back(number); }
  bool operator==(const Seen&) const = default;
};

// The threads enter each call together: ThreadSanitizer forgets an access that lies far behind.
Seen use_everything(const std::vector<uint32_t>& module, const divscale::Options& shared, std::barrier<>& together) {
  Seen seen;
  const auto race = [&](auto call) {
    together.arrive_and_wait();
    seen.add(call());
  };
  race([&] { return divscale::run(module, shared); });
  race([&] { return divscale::run(module, divscale::Options(shared).set_flag("no-fuse").remember_modes(module)); });
  race([&] { return divscale::run_step(module, DIVSCALE_STEP_EXACT_DIV, shared); });
  race([&] { return divscale::run(std::span(module).first(7), shared); });
  race([&] { return divscale::inspect(module); });
  race([&] { return shared.cache_key(); });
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
  std::barrier together(seen.size());
  std::vector<std::thread> threads;
  threads.reserve(seen.size());
  for (Seen& mine : seen) threads.emplace_back([&] { mine = use_everything(module, shared, together); });
  for (std::thread& thread : threads) thread.join();

  std::barrier nobody(1);
  const Seen alone = use_everything(module, shared, nobody);
  const bool fused = divscale::run(module, shared).counter(DIVSCALE_COUNTER_FUSED) == 1;
  return fused && std::all_of(seen.begin(), seen.end(), [&](const Seen& mine) { return mine == alone; }) ? 0 : 1;
}
