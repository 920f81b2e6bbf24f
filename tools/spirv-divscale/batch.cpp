#include "batch.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "convert.h"
#include "driver/files.h"
#include "jobs.h"

namespace divscale::tool {
namespace {

enum class Fate { Pending, Changed, Unchanged, Failed };

struct Outcome {
  Fate fate = Fate::Pending;
  driver::Log log{""};
  driver::Statistics statistics;
};

void create_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw driver::Error(folder.string(), "cannot create the folder: " + error.message());
}

Outcome run_job(const Command& command, const Job& job) {
  Outcome outcome{Fate::Failed, driver::Log(job.input), {}};
  driver::Pipeline pipeline(command.plan, outcome.log, /*say_notes=*/false);
  try {
    if (!job.obstacle.empty()) throw driver::Error(job.obstacle);
    const Converted converted = convert(command, job.input, pipeline, outcome.log);
    create_folder(job.output.parent_path());
    driver::write_file(job.output.string(), converted.bytes);
    outcome.fate = converted.changed ? Fate::Changed : Fate::Unchanged;
  } catch (const std::exception& failure) {
    outcome.log.say(failure);
  }
  if (outcome.fate != Fate::Failed || pipeline.fusion_failed()) outcome.statistics = pipeline.statistics();
  return outcome;
}

// Prints the jobs' messages in the order of the inputs, with a progress line under them on a terminal.
class Progress {
 public:
  explicit Progress(size_t total) : outcomes_(total) {}

  void finish(size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    outcomes_[index] = std::move(outcome);
    ++finished_;
    if (on_terminal_) std::fputs("\r\033[K", stderr);
    while (printed_ < outcomes_.size() && outcomes_[printed_].fate != Fate::Pending) outcomes_[printed_++].log.flush();
    if (on_terminal_ && finished_ < outcomes_.size()) {
      constexpr size_t width = 30;
      const std::string bar(width * finished_ / outcomes_.size(), '#');
      std::fprintf(stderr, "[%-*s] %zu/%zu", static_cast<int>(width), bar.c_str(), finished_, outcomes_.size());
    }
  }

  const std::vector<Outcome>& outcomes() const { return outcomes_; }

 private:
  const bool on_terminal_ = isatty(fileno(stderr)) != 0;
  std::mutex mutex_;
  std::vector<Outcome> outcomes_;
  size_t finished_ = 0;
  size_t printed_ = 0;
};

void run_in_parallel(const Command& command, const std::vector<Job>& jobs, Progress& progress) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < jobs.size(); index = next++) {
      progress.finish(index, run_job(command, jobs[index]));
    }
  };
  const size_t wanted = command.jobs != 0 ? command.jobs : std::thread::hardware_concurrency();
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < std::min(wanted, jobs.size())) helpers.emplace_back(work);
  } catch (const std::system_error&) {
    // The threads that did start share the work.
  }
  work();
  for (std::thread& helper : helpers) helper.join();
}

bool asks_for_lowering(const driver::Plan& plan) {
  const auto* first = std::get_if<driver::Step>(&plan.stages().front());
  return first == nullptr || !first->implied;
}

}  // namespace

bool run_batch(const Command& command, driver::Log& log) {
  const Jobs jobs = find_jobs(command);
  if (jobs.list.empty()) throw driver::Error(command.inputs.front(), "found no SPIR-V module in the folder");
  create_folder(command.out_dir);
  Progress progress(jobs.list.size());
  run_in_parallel(command, jobs.list, progress);

  const std::vector<Outcome>& outcomes = progress.outcomes();
  driver::Statistics total;
  for (size_t i = 0; i < outcomes.size(); ++i) total.add(outcomes[i].statistics, jobs.list[i].input);
  const auto count = [&](Fate fate) {
    return std::count_if(outcomes.begin(), outcomes.end(), [&](auto& outcome) { return outcome.fate == fate; });
  };

  if (count(Fate::Failed) == 0 && total.counter(DIVSCALE_COUNTER_MARKERS) == 0 && asks_for_lowering(command.plan)) {
    log.say(DIVSCALE_SEVERITY_NOTE,
            "no marker in any module; if there should be, spirv-opt -O inlined the placeholders, or the names were "
            "stripped");
  }
  std::string summary = log.subject() + ": " + driver::counted(outcomes.size(), "file") + ": " +
                        std::to_string(count(Fate::Changed)) + " changed, " + std::to_string(count(Fate::Unchanged)) +
                        " unchanged, " + std::to_string(count(Fate::Failed)) + " failed";
  if (jobs.other_files != 0) summary += "; skipped " + driver::counted(jobs.other_files, "other file");
  log.append(summary + '\n');
  if (!command.plan.stats_path().empty()) driver::write_file(command.plan.stats_path(), total.to_json());
  return count(Fate::Failed) == 0;
}

}  // namespace divscale::tool
