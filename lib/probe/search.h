#pragma once

#include "probe/trial.h"
#include "profile/profile.h"

namespace divscale::probe {

// Finds the cheapest method that is right for each problem, at one width and in one environment. It tries every method
// alone. The cheapest that passed then meets the other kinds of trial, and if it fails one, the next takes its place.
class Search {
 public:
  Search(unsigned width, profile::Environment environment) : width_(width), environment_(environment) {}

  unsigned width() const { return width_; }
  profile::Environment environment() const { return environment_; }

  // Whether this is the baseline environment, whose counts of wrong cases are reported for the device.
  bool is_plainest() const {
    return environment_.stage == DIVSCALE_STAGE_COMPUTE && (environment_.controls & ~profile::keeps_specials) == 0;
  }

  // The next round of questions, or none at the end. All earlier questions must have been answered.
  std::vector<Question> next_questions() const;
  void answer(const Question& question, bool is_wrong);

  // A measure of the work, which is fixed from the start, and how much of it is done.
  size_t step_count() const;
  size_t steps_done() const { return steps_done_; }

  void add_to(profile::Profile& profile) const;

 private:
  struct Progress {
    TrialKind last = TrialKind::Alone;
    bool is_wrong = false;  // in the last kind of trial
  };

  std::vector<Question> first_questions() const;
  std::vector<Variant> cheapest_left() const;

  unsigned width_;
  profile::Environment environment_;
  std::map<std::string, Progress> entries_;
  size_t steps_done_ = 0;
};

}  // namespace divscale::probe
