#include "judge/checks/exhaustive.h"

#include <algorithm>
#include <chrono>
#include <ostream>

#include "judge/checks/journal.h"
#include "judge/checks/verify.h"
#include "judge/console.h"

namespace divscale::judge {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double slice_seconds = 0.05;  // Windows resets a GPU after two seconds
constexpr auto checkpoint_interval = std::chrono::milliseconds(500);
constexpr uint64_t most_workgroups = 65535;

// The Tally of sweep.glsl, in 64-bit slots: three counts, the reports and the digest, and four slots for each example.
constexpr size_t tally_head = 4;
constexpr size_t tally_size = tally_head + 4 * most_examples;

void add_tally(Outcome& outcome, const Format& f, const std::vector<uint64_t>& tally) {
  outcome.cases += tally[0];
  outcome.wrong += tally[1];
  outcome.inexact += tally[2];
  outcome.digest += static_cast<uint32_t>(tally[3] >> 32);
  for (size_t i = 0; i < static_cast<uint32_t>(tally[3]) && outcome.examples.size() < most_examples; ++i) {
    const uint64_t* example = &tally[tally_head + 4 * i];
    outcome.examples.push_back(f.hex(example[0]) + " " + f.hex(example[1]) + " gives " + f.hex(example[2]) +
                               (example[2] == example[3] ? " with the wrong flag" : ", not " + f.hex(example[3])));
  }
}

class Sweeper {
 public:
  Sweeper(device::Device& device, const SweepOptions& options)
      : device_(device), options_(options), journal_(options.state_file) {}

  uint64_t total_cases(const Sweep& sweep) const {
    return (sweep.workgroups + options_.stride - 1) / options_.stride * sweep.cases_per_workgroup;
  }

  // Goes on from where the journal stands, to the end or until time is up.
  const Outcome& run(const Sweep& sweep, const Words& words) {
    Outcome& outcome = journal_.entry(sweep.name, device_.info(), words, options_.stride);
    device::Kernel kernel;
    slice_ = 1;
    while (outcome.cases < total_cases(sweep) && !is_time_up()) {
      const Progress progress(static_cast<double>(outcome.cases) / static_cast<double>(total_cases(sweep)), sweep.name);
      if (!kernel) kernel = device_.compile(words);
      run_to_checkpoint(sweep, kernel, outcome);
      journal_.save();
    }
    return outcome;
  }

 private:
  bool is_time_up() const {
    return options_.time_limit && Clock::now() - start_ >= std::chrono::duration<double>(*options_.time_limit);
  }

  void run_to_checkpoint(const Sweep& sweep, const device::Kernel& kernel, Outcome& outcome) {
    const device::Buffers tally = device_.upload(Operands{}, tally_size, 0);
    const uint64_t total = total_cases(sweep) / sweep.cases_per_workgroup;
    uint64_t done = outcome.cases / sweep.cases_per_workgroup;
    const auto checkpoint = Clock::now() + checkpoint_interval;
    do {
      const uint64_t count = std::min(slice_, total - done);
      const device::PushConstants slice{static_cast<uint32_t>(done * options_.stride), options_.stride,
                                        sweep.lowering.oracle().mode().bits};
      const double seconds = device_.dispatch(kernel, tally, static_cast<uint32_t>(count), slice);
      slice_ = std::clamp(seconds < slice_seconds ? slice_ * 2 : slice_ / 2, uint64_t{1}, most_workgroups);
      done += count;
    } while (done < total && Clock::now() < checkpoint);

    add_tally(outcome, sweep.lowering.format, device_.download(tally));
    if (outcome.cases != done * sweep.cases_per_workgroup)
      throw std::runtime_error(sweep.name + ": the device did not run every case that it was given");
  }

  device::Device& device_;
  const SweepOptions& options_;
  Journal journal_;
  Clock::time_point start_ = Clock::now();
  uint64_t slice_ = 1;
};

}  // namespace

Verdict run_sweeps(device::Device& device, const std::vector<Sweep>& sweeps, const SweepOptions& options,
                   std::ostream& out) {
  const std::vector<Sweep> chosen = filter_rows(sweeps, options.filters);
  Sweeper sweeper(device, options);
  Gate gate(device, options.trust_fma);
  if (options.stride != 1) out << "A sample, not a proof: one case in " << options.stride << " is run.\n";
  Scoreboard board(out, device.info());
  for (const Sweep& sweep : chosen) {
    const Words words = sweep.program.build();
    if (const auto reason =
            gate.obstacle(words, sweep.lowering.format, sweep.lowering.trusts_fma, sweep.lowering.trusts_ieee)) {
      board.skip(sweep.name, *reason);
      continue;
    }
    const Outcome& outcome = sweeper.run(sweep, words);
    if (outcome.cases != 0 || sweeper.total_cases(sweep) == 0) board.add(sweep.name, outcome);
    if (outcome.cases < sweeper.total_cases(sweep)) {
      out << "\nUNFINISHED: time is up, with " << sweeper.total_cases(sweep) - outcome.cases
          << " cases left in this row" << (options.state_file.empty() ? "" : "; the same command goes on from here")
          << '\n';
      return board.has_failures() ? Verdict::failed : Verdict::unfinished;
    }
  }
  return board.finish() ? Verdict::passed : Verdict::failed;
}

}  // namespace divscale::judge
