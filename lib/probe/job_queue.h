// Turns the searches' questions into jobs, and the jobs' outputs into answers.
#pragma once

#include <deque>
#include <list>

#include "probe/search.h"

namespace divscale::probe {

struct Setup {
  uint64_t device = 0;
  std::array<bool, profile::stage_rows.size()> has_stage = {true};
  unsigned widths = 32;  // 16, 32 and 64, as bits
  profile::Offers offers = {};
  unsigned described_widths = 0;  // those whose controls the caller gave
  std::string name = {};
  std::optional<profile::Profile> earlier = {};  // of the same device; what it has is not measured again

  // Until the caller says what the device offers at f32, it is taken to have SignedZeroInfNanPreserve.
  profile::Offers assumed_offers() const {
    profile::Offers assumed = offers;
    if ((described_widths & 32) == 0) assumed.controls[32] = profile::keeps_specials;
    return assumed;
  }
};

class JobQueue {
 public:
  explicit JobQueue(const Setup& setup);
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;

  // next() and submit() change nothing when they fail. next() leaves `offered` alone if no job is ready.
  divscale_status next(const divscale_job*& offered);
  divscale_status submit(const divscale_job* job, const uint32_t* output);

  // The error from the last submit of a job that is still outstanding, or DIVSCALE_OK if there is none.
  divscale_status failed_submit() const;

  // The results of the searches that have ended.
  profile::Profile profile() const;
  divscale_progress progress() const;
  const std::deque<divscale_measurement>& measurements() const { return measurements_; }

 private:
  struct Progress {
    Search search;
    size_t step_count = 0;
    bool was_measured = false;  // by the earlier probe
    std::deque<Question> waiting = {};
    size_t jobs_out = 0;
    bool is_abandoned = false;
    bool has_ended = false;
  };

  struct Job {
    Progress* progress;
    std::vector<Question> questions = {};
    std::vector<const Trial*> trials = {};
    spirv::Words shader = {};
    uint32_t canary = 0;
    divscale_job view = {};
    divscale_status of_last_submit = DIVSCALE_OK;
  };

  struct Cases {
    std::vector<Case> all;
    spirv::Words input;
  };

  static bool has_questions(Progress& progress);
  static bool is_over(const Progress& progress);
  const Cases& cases_at(unsigned width);
  const Trial* trial_for(const Question& question);
  void write(Job& job);
  void describe_pipeline(Job& job);
  static bool is_intact(const Job& job, const uint32_t* output);
  void judge(const Job& job, const uint32_t* output);
  divscale_measurement& measurement_of(const Variant& variant);

  Setup setup_;
  std::deque<Progress> searches_;
  std::list<Job> jobs_;
  softfloat::PerWidth<Cases> cases_;
  std::map<std::string, Trial> trials_;  // cached, since most environments share them
  std::map<std::pair<divscale_stage, divscale_stage>, spirv::Words>
      idle_shaders_;  // by their own and the measured stage
  std::deque<divscale_measurement> measurements_;
  std::map<std::string, divscale_measurement*> measurements_by_name_;
};

}  // namespace divscale::probe
