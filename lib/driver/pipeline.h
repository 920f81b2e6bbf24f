// Carries out a plan on one module. Refusals throw an Error.
#pragma once

#include <functional>
#include <span>

#include "driver/input_format.h"
#include "driver/log.h"
#include "driver/plan.h"
#include "driver/statistics.h"

namespace divscale::driver {

class Pipeline {
 public:
  using RunPasses = std::function<void(const Passes&, Words&)>;

  // `say_notes` is off where one summary stands for many modules.
  Pipeline(const Plan& plan, Log& log, bool say_notes = true) : plan_(plan), log_(log), say_notes_(say_notes) {}

  void run(Words& words, const RunPasses& run_passes);

  // The parts of run(), for a pass manager that calls the steps itself. start() checks the order of the stages, and
  // returns them with options that remember the input's modes.
  std::vector<Stage> start(std::span<const uint32_t> input) const;
  void record(const Step& step, const Result& result);

  // Does what --explain and --stats ask for. There is something to tell after success, and after --require-fused.
  void explain() const;
  void write_statistics() const;

  const Statistics& statistics() const { return statistics_; }
  bool fusion_failed() const { return fusion_failed_; }

 private:
  void check_markers_survive(std::span<const uint32_t> input) const;
  void warn_of_new_fmas() const;

  const Plan& plan_;
  Log& log_;
  bool say_notes_;
  Statistics statistics_;
  std::set<divscale_diagnostic_code> summed_up_;
  bool fusion_failed_ = false;
};

bool imports_markers(std::span<const uint32_t> words);

}  // namespace divscale::driver
