#include "probe/probe.h"

#include "probe/shader.h"

namespace divscale::probe {
namespace {

// A driver's time grows faster than a shader.
constexpr size_t largest_job = 4000;

divscale_words view_of(std::span<const uint32_t> words) { return {words.data(), words.size()}; }

}  // namespace

Probe::Probe(const Setup& setup) : setup_(setup) {
  for (const unsigned width : {32U, 64U, 16U}) {
    for (size_t stage = 0; stage < setup.has_stage.size(); ++stage) {
      if (!setup.has_stage[stage] || (setup.widths & width) == 0) continue;
      for (profile::Controls controls = 0; controls <= profile::all_controls; ++controls) {
        if (!profile::can_declare(controls, setup.offers.controls[width])) continue;
        // These would be half of the time, for the rarest of shaders.
        if (width != 32 && stage != DIVSCALE_STAGE_COMPUTE && controls != 0) continue;
        surveys_.push_back({Survey(width, {static_cast<divscale_stage>(stage), controls})});
      }
    }
  }
  for (const divscale_stage stage : {DIVSCALE_STAGE_VERTEX, DIVSCALE_STAGE_FRAGMENT})
    idle_shaders_[static_cast<size_t>(stage)] = idle_shader(stage);
}

// Starts the survey's next round, once the last is answered.
bool Probe::has_questions(Progress& progress) {
  if (!progress.is_abandoned && !progress.has_ended && progress.jobs_out == 0 && progress.waiting.empty()) {
    const std::vector<Question> questions = progress.survey.next_questions();
    progress.waiting = std::deque(questions.begin(), questions.end());
    progress.has_ended = questions.empty();
  }
  return !progress.waiting.empty();
}

profile::Profile Probe::profile() const {
  profile::Profile found{setup_.device, setup_.offers, {}, true};
  for (const Progress& progress : surveys_) {
    if (progress.is_abandoned) continue;
    const bool has_ended =
        progress.jobs_out == 0 && progress.waiting.empty() && progress.survey.next_questions().empty();
    if (has_ended) progress.survey.add_to(found);
    found.is_complete &= has_ended;
  }
  return found;
}

const Probe::Cases& Probe::cases_at(unsigned width) {
  Cases& cases = cases_[width];
  if (!cases.input.empty()) return cases;
  const softfloat::Format f(width);
  const auto is_flushed = [&](uint64_t x) { return (x & f.infinity()) != 0 || (x & f.fraction_mask()) == 0; };
  Cases made{boundary_cases(width), {}, {}};
  for (const Case& x : made.all) made.are_flushed.push_back(std::all_of(x.begin(), x.end() - 1, is_flushed));
  made.input = input_for(made.all);
  return cases = std::move(made);
}

const Trial* Probe::trial_for(const Question& question) {
  std::string key = function_for(question.subject).name + ops::describe(question.sight);
  for (const Variant& partner : question.partners) key += subject_name(partner);
  if (const auto known = trials_.find(key); known != trials_.end()) return &known->second;
  const std::span<const Case> all = cases_at(question.subject.width).all;
  std::optional<Trial> made =
      Trial::of(question, question.sight == Sight::Variables ? all : all.first(compiler_case_count));
  return made ? &trials_.emplace(key, std::move(*made)).first->second : nullptr;
}

// The questions of one round all have the same number of cases.
void Probe::write(Job& job) {
  const Survey& survey = job.progress->survey;
  const divscale_stage stage = survey.environment().stage;
  const auto lanes = static_cast<uint32_t>(job.trials.front()->expected.size());
  // No two jobs of a probe have the same trials in the same environment.
  Hash identity;
  identity.add(survey.environment().index());
  for (const Trial* trial : job.trials) identity.add(trial->function.name);
  job.canary = static_cast<uint32_t>(identity.value() >> 32);
  job.shader = trial_shader(survey.environment(), survey.width(), job.trials, job.canary);
  job.view.input = view_of(cases_at(survey.width()).input);
  job.view.output_count = lanes * (job.trials.size() + 1);
  if (stage == DIVSCALE_STAGE_COMPUTE) {
    job.view.compute = view_of(job.shader);
    job.view.work_count = lanes / lanes_in_row;
    return;
  }
  const auto shader_of = [&](divscale_stage which) {
    return view_of(which == stage ? job.shader : idle_shaders_[static_cast<size_t>(which)]);
  };
  job.view.vertex = shader_of(DIVSCALE_STAGE_VERTEX);
  job.view.fragment = shader_of(DIVSCALE_STAGE_FRAGMENT);
  job.view.work_count = stage == DIVSCALE_STAGE_VERTEX ? lanes : 3;
  job.view.width = lanes_in_row;
  job.view.height = lanes / lanes_in_row;
}

// Nothing changes until the job is whole, so that no question is lost where memory runs out.
divscale_status Probe::next(const divscale_job*& offered) {
  const auto ready = std::find_if(surveys_.begin(), surveys_.end(), has_questions);
  if (ready == surveys_.end()) return DIVSCALE_OK;
  std::list<Job> made = {{&*ready}};
  Job& job = made.front();
  auto question = ready->waiting.begin();
  for (size_t size = 0; size < largest_job && question != ready->waiting.end(); ++question) {
    job.questions.push_back(*question);
    const Trial* trial = job.trials.emplace_back(trial_for(*question));
    if (trial == nullptr) return DIVSCALE_INTERNAL_ERROR;
    size += trial->size;
  }
  write(job);
  ready->waiting.erase(ready->waiting.begin(), question);
  ++ready->jobs_out;
  jobs_.splice(jobs_.end(), made);
  offered = &job.view;
  return DIVSCALE_OK;
}

divscale_measurement& Probe::measurement_of(const Variant& subject) {
  auto& [name, measurement] = *measurements_by_name_.try_emplace(entry_name(subject)).first;
  if (measurement == nullptr) measurement = &measurements_.emplace_back(divscale_measurement{name.c_str(), 0, 0});
  return *measurement;
}

bool Probe::is_intact(const Job& job, const uint32_t* output) {
  const size_t count = job.trials.size();
  for (uint32_t lane = 0; lane < job.trials.front()->expected.size(); ++lane, output += count + 1) {
    if (output[count] != checksum_of(job.canary, lane, {job.view.input.data, job.view.input.count}, {output, count}))
      return false;
  }
  return true;
}

// It may be run again after memory ran out: an answer can be given twice, and the counts change last.
void Probe::judge(const Job& job, const uint32_t* output) {
  Survey& survey = job.progress->survey;
  std::vector<std::pair<divscale_measurement*, uint64_t>> counted;
  const std::vector<bool>& are_flushed = cases_at(survey.width()).are_flushed;
  for (size_t i = 0; i < job.trials.size(); ++i) {
    const Question& question = job.questions[i];
    const std::vector<uint32_t>& expected = job.trials[i]->expected;
    uint64_t wrong = 0;
    bool is_wrong_when_flushed = false;
    for (size_t lane = 0; lane < expected.size(); ++lane) {
      if (output[lane * (job.trials.size() + 1) + i] == expected[lane]) continue;
      ++wrong;
      is_wrong_when_flushed |= are_flushed[lane];
    }
    survey.answer(question, wrong != 0, is_wrong_when_flushed);
    if (survey.environment().index() == 0 && question.sight == Sight::Variables)
      counted.emplace_back(&measurement_of(question.subject), wrong);
  }
  for (const auto& [measurement, wrong] : counted) {
    measurement->cases += boundary_case_count;
    measurement->wrong += wrong;
  }
}

divscale_status Probe::submit(const divscale_job* job, const uint32_t* output) {
  const auto found = std::find_if(jobs_.begin(), jobs_.end(), [&](const Job& each) { return &each.view == job; });
  if (found == jobs_.end()) return DIVSCALE_INVALID_ARGUMENT;
  Progress& progress = *found->progress;
  if (output == nullptr) {
    progress.is_abandoned = true;
    progress.waiting.clear();
  } else if (is_intact(*found, output)) {
    found->of_last_submit = DIVSCALE_OUT_OF_MEMORY;  // unless judging ends
    judge(*found, output);
  } else {
    return found->of_last_submit = DIVSCALE_BROKEN_JOB;
  }
  jobs_.erase(found);
  --progress.jobs_out;
  return DIVSCALE_OK;
}

divscale_status Probe::failed_submit() const {
  const auto failed =
      std::find_if(jobs_.begin(), jobs_.end(), [](const Job& job) { return job.of_last_submit != DIVSCALE_OK; });
  return failed != jobs_.end() ? failed->of_last_submit : DIVSCALE_OK;
}

}  // namespace divscale::probe
