#include "judge/bench/bench.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <ostream>

#include "judge/bench/compile_cost.h"
#include "judge/console.h"
#include "judge/report/profiling.h"

namespace divscale::judge {
namespace {

constexpr uint32_t most_lanes = 1 << 20;
constexpr uint32_t most_rounds = 1 << 20;
constexpr uint64_t cases_for_wrong_share = 1 << 16;
constexpr size_t race_columns = 46;

struct Work {
  uint32_t lanes;
  uint32_t rounds;
};

// A race that is ready to be timed.
struct Runner {
  const Race* race = nullptr;
  Words words;
  double compile_seconds = 0;
  std::string wrong_share = "-";
  device::Kernel loop{};
  device::Kernel one_round{};
  device::Buffers buffers{};
  std::vector<double> seconds{};
};

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// The operands repeat after a while, which costs the host less and is all the same to the device.
device::Buffers race_buffers(device::Device& device, const Race& race, uint32_t lanes) {
  constexpr uint32_t period = 1 << 14;
  Generator generator(race.format, 1);
  std::vector<uint64_t> operands(size_t{lanes} * device::operands_per_lane);
  for (uint32_t lane = 0; lane < std::min(lanes, period); ++lane) {
    const Operands x = race.operands(generator, lane);
    for (size_t copy = lane; copy < lanes; copy += period) std::copy(x.begin(), x.end(), &operands[copy * x.size()]);
  }
  return device.upload(operands, size_t{lanes} * device::results_per_lane);
}

// Grows the lanes until they fill the device, then the rounds. The rounds start high enough to dwarf the loads, but
// stay low on a CPU, where lavapipe silently ends a shader's loops after 65,535 iterations in all.
Work size_work(device::Device& device, const Race& baseline, const Words& words, double seconds) {
  Work work{device::workgroup_size * 8, (device.info().is_cpu ? 512U : 4096U) / baseline.length};
  for (;;) {
    const device::Kernel kernel = device.compile(words, {.constant = work.rounds});
    const device::Buffers buffers = race_buffers(device, baseline, work.lanes);
    const auto time = [&] { return device.dispatch(kernel, buffers, work.lanes / device::workgroup_size); };
    const double taken = std::min({time(), time(), time()});
    if (taken >= seconds || work.rounds >= most_rounds) return work;
    const double wanted = std::clamp(seconds / taken, 1.0, 16.0) * 1.1;
    const auto grow = [&](uint32_t n, uint32_t step) {
      return (static_cast<uint32_t>(n * wanted) + step - 1) / step * step;
    };
    if (work.lanes < most_lanes)
      work.lanes = std::min(grow(work.lanes, 512), most_lanes);
    else
      work.rounds = grow(work.rounds, 512 / baseline.length);
  }
}

std::string wrong_share(device::Device& device, const Race& race, const device::Kernel& one_round) {
  if (!race.expect) return "-";
  Generator generator(race.format, 1);
  std::vector<Case> cases(cases_for_wrong_share);
  std::vector<uint64_t> operands;
  for (Case& c : cases) {
    for (Encoding& operand : c.operands) operands.push_back(operand = generator.any());
    c.answer = Answer{.value = race.expect(c.operands), .flag = std::nullopt, .match = Match::any_nan};
  }
  Outcome outcome;
  judge_results({.name = race.name, .program = {}, .result_format = race.format}, cases,
                device.run(one_round, operands), outcome);
  const double percent = 100.0 * static_cast<double>(outcome.wrong) / static_cast<double>(outcome.cases);
  return outcome.wrong == 0 ? "0" : decimal(percent, percent < 0.1 ? 3 : 1) + "%";
}

void time_runs(device::Device& device, std::vector<Runner>& runners, const Work& work, unsigned samples) {
  const uint32_t workgroups = work.lanes / device::workgroup_size;
  for (Runner& runner : runners) {
    runner.seconds.clear();
    runner.buffers = race_buffers(device, *runner.race, work.lanes);
    runner.loop = device.compile(runner.words, {.constant = work.rounds});
    device.dispatch(runner.loop, runner.buffers, 1);  // which may be when it is compiled
  }
  for (unsigned sample = 0; sample < samples; ++sample) {
    for (Runner& runner : runners) {
      Progress::show(static_cast<double>(sample) / samples, runner.race->name);
      // One round has all of the buffer traffic and the cost of a dispatch.
      const auto overhead = [&] { return device.dispatch(runner.one_round, runner.buffers, workgroups); };
      const double least_overhead = std::min(overhead(), overhead());
      runner.seconds.push_back(device.dispatch(runner.loop, runner.buffers, workgroups) - least_overhead);
    }
  }
}

Work run_races(device::Device& device, std::vector<Runner>& runners, const BenchOptions& options) {
  for (Runner& runner : runners) {
    runner.one_round = device.compile(runner.words, {.constant = 1});
    runner.wrong_share = wrong_share(device, *runner.race, runner.one_round);
  }
  const double seconds = options.milliseconds * 1e-3;
  const auto size_and_time = [&] {
    const Work work = size_work(device, *runners.front().race, runners.front().words, seconds);
    time_runs(device, runners, work, options.samples);
    return work;
  };
  // A GPU may slow its clock while it waits for the compiler, and then too little work seems enough.
  const Work work = size_and_time();
  return median(runners.front().seconds) >= seconds / 2 ? work : size_and_time();
}

void print_group(std::ostream& out, const std::vector<Runner>& runners, const std::optional<Work>& work) {
  const Runner& baseline = runners.front();
  const std::string title =
      work ? std::to_string(work->lanes) + " lanes, " + std::to_string(work->rounds) + " rounds" : "not run";
  out << '\n'
      << left(title, race_columns) << right("ratio", 8) << right("ms", 10) << right("wrong", 9) << right("bytes", 9)
      << right("growth", 8) << right("compile ms", 12) << right("ratio", 8) << right("inlined", 9) << right("blocks", 8)
      << '\n';
  for (const Runner& runner : runners) {
    const double growth = static_cast<double>(runner.words.size()) / static_cast<double>(baseline.words.size());
    const InlinedSize inlined = inlined_size(runner.words);
    out << left(runner.race->name, race_columns)
        << right(work ? decimal(median(runner.seconds) / median(baseline.seconds), 2) : "-", 8)
        << right(work ? decimal(median(runner.seconds) * 1e3, 2) : "-", 10) << right(runner.wrong_share, 9)
        << right(std::to_string(runner.words.size() * sizeof(uint32_t)), 9) << right(decimal(growth, 1), 8)
        << right(decimal(runner.compile_seconds * 1e3, 1), 12)
        << right(decimal(runner.compile_seconds / baseline.compile_seconds, 1), 8)
        << right(std::to_string(inlined.instructions), 9) << right(std::to_string(inlined.blocks), 8) << '\n';
  }
  out.flush();
}

// The first of the races is the baseline. Returns whether the library took every shader.
bool run_group(device::Device& device, const std::vector<Race>& races, const BenchOptions& options, std::ostream& out) {
  const Race& baseline = races.front();
  if (const auto feature = device.missing_feature(baseline.program.build())) {
    out << '\n' << baseline.name << " and its rivals skipped: the device lacks " << *feature << '\n';
    return true;
  }
  std::vector<Runner> runners;
  std::optional<Work> work;
  {
    const Progress progress(0, baseline.name);
    std::map<Words, double> compiled;  // races may differ in their operands alone
    for (const Race& race : races) {
      try {
        const Words words = race.program.build();
        if (!compiled.contains(words)) compiled[words] = compile_seconds(device, words);
        runners.push_back({&race, words, compiled[words]});
      } catch (const Refusal& refusal) {
        out << race.name << " failed: " << refusal.what() << '\n';
      }
    }
    if (!options.compile_only) work = run_races(device, runners, options);
  }
  print_group(out, runners, work);
  return runners.size() == races.size();
}

void give_profile(device::Device& device, std::vector<Race>& races, const BenchOptions& options, std::ostream& out) {
  if (options.compile_only && std::erase_if(races, std::mem_fn(&Race::is_measured)) != 0)
    out << "The device rows are skipped: they need a probe to be run.\n";
  const bool wants_halves = std::any_of(races.begin(), races.end(),
                                        [](const Race& race) { return race.name.starts_with("scene/halves/device"); });
  Report report;
  for (Race& race : races) {
    if (race.is_measured() && !report) report = profile_compute(device, wants_halves);
    if (race.is_measured()) race.program.device = report;
  }
}

}  // namespace

bool bench(device::Device& device, const BenchOptions& options, std::ostream& out) {
  const std::vector<Race> table = all_races();
  std::vector<Race> chosen;
  if (options.shader_files.empty() || !options.filters.empty()) chosen = filter_rows(table, options.filters);
  std::vector<Words> modules;
  modules.reserve(options.shader_files.size());
  for (const std::string& path : options.shader_files)
    chosen.push_back(division_race(options.shader_width == 64 ? f64 : f32,
                                   std::filesystem::path(path).filename().string(),
                                   {modules.emplace_back(read_module(path))}));

  out << device.info().name << ", " << device.info().driver << std::endl;
  if (!options.compile_only)
    out << "Medians of " << options.samples << " interleaved samples; wrong results are counted on any bit patterns.\n";
  give_profile(device, chosen, options, out);
  bool complete = true;
  for (const Race& baseline : table) {
    if (baseline.name != baseline.baseline) continue;
    std::vector<Race> group{baseline};
    bool wanted = false;
    for (const Race& race : chosen) {
      if (race.baseline != baseline.name) continue;
      wanted = true;
      if (race.program.shader.data() != baseline.program.shader.data() || race.program.flags) group.push_back(race);
    }
    if (wanted && !run_group(device, group, options, out)) complete = false;
  }
  return complete;
}

}  // namespace divscale::judge
