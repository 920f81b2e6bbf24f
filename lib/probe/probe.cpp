#include "probe/probe.h"

#include "probe/shader.h"

namespace divscale::probe {
namespace {

// A driver's time grows faster than a shader.
constexpr size_t largest_job = 4000;

divscale_words view_of(std::span<const uint32_t> words) { return {words.data(), words.size()}; }

}  // namespace

Probe::Probe(const Setup& setup) : profile_{setup.device, setup.offers, {}} {
  for (const unsigned width : {32U, 64U, 16U}) {
    for (size_t stage = 0; stage < setup.has_stage.size(); ++stage) {
      if (!setup.has_stage[stage] || (setup.widths & width) == 0) continue;
      for (profile::Controls controls = 0; controls <= profile::all_controls; ++controls) {
        if (!profile::can_declare(controls, setup.offers.controls[width])) continue;
        // These would be half of the time, for the rarest of shaders.
        if (width != 32 && stage != DIVSCALE_STAGE_COMPUTE && controls != 0) continue;
        advance(surveys_.emplace_back(Progress{Survey(width, {static_cast<divscale_stage>(stage), controls})}));
      }
    }
  }
  for (const divscale_stage stage : {DIVSCALE_STAGE_VERTEX, DIVSCALE_STAGE_FRAGMENT})
    idle_shaders_[static_cast<size_t>(stage)] = idle_shader(stage);
}

void Probe::advance(Progress& progress) {
  if (progress.is_abandoned || progress.jobs_out != 0 || !progress.waiting.empty()) return;
  const std::vector<Question> questions = progress.survey.next_questions();
  progress.waiting.assign(questions.begin(), questions.end());
  if (questions.empty()) progress.survey.add_to(profile_);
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

const Trial& Probe::trial_for(const Question& question) {
  std::string key = function_for(question.subject).name + ops::describe(question.sight);
  for (const Variant& partner : question.partners) key += subject_name(partner);
  const std::span<const Case> all = cases_at(question.subject.width).all;
  return trials_.try_emplace(key, question, question.sight == Sight::Variables ? all : all.first(compiler_case_count))
      .first->second;
}

// The questions of one round all have the same number of cases.
void Probe::write(Job& job) {
  const Survey& survey = job.progress->survey;
  const divscale_stage stage = survey.environment().stage;
  const auto lanes = static_cast<uint32_t>(job.trials.front()->expected.size());
  job.shader = trial_shader(survey.environment(), survey.width(), job.trials);
  job.view.input = view_of(cases_at(survey.width()).input);
  job.view.output_count = lanes * job.trials.size();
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
const divscale_job* Probe::next() {
  const auto ready =
      std::find_if(surveys_.begin(), surveys_.end(), [](const Progress& each) { return !each.waiting.empty(); });
  if (ready == surveys_.end()) return nullptr;
  std::list<Job> made = {{&*ready}};
  Job& job = made.front();
  auto question = ready->waiting.begin();
  for (size_t size = 0; size < largest_job && question != ready->waiting.end(); ++question) {
    job.questions.push_back(*question);
    size += job.trials.emplace_back(&trial_for(*question))->size;
  }
  write(job);
  ready->waiting.erase(ready->waiting.begin(), question);
  ++ready->jobs_out;
  jobs_.splice(jobs_.end(), made);
  return &job.view;
}

divscale_measurement& Probe::measurement_of(const Variant& subject) {
  auto& [name, measurement] = *measurements_by_name_.try_emplace(entry_name(subject)).first;
  if (measurement == nullptr) measurement = &measurements_.emplace_back(divscale_measurement{name.c_str(), 0, 0});
  return *measurement;
}

void Probe::judge(const Job& job, const uint32_t* output) {
  Survey& survey = job.progress->survey;
  const std::vector<bool>& are_flushed = cases_at(survey.width()).are_flushed;
  for (size_t i = 0; i < job.trials.size(); ++i) {
    const Question& question = job.questions[i];
    const std::vector<uint32_t>& expected = job.trials[i]->expected;
    uint64_t wrong = 0;
    bool is_wrong_when_flushed = false;
    for (size_t lane = 0; lane < expected.size(); ++lane) {
      if (output[lane * job.trials.size() + i] == expected[lane]) continue;
      ++wrong;
      is_wrong_when_flushed |= are_flushed[lane];
    }
    survey.answer(question, wrong != 0, is_wrong_when_flushed);
    if (survey.environment().index() != 0 || question.sight != Sight::Variables) continue;
    divscale_measurement& measurement = measurement_of(question.subject);
    measurement.cases += expected.size();
    measurement.wrong += wrong;
  }
}

bool Probe::submit(const divscale_job* job, const uint32_t* output) {
  const auto found = std::find_if(jobs_.begin(), jobs_.end(), [&](const Job& each) { return &each.view == job; });
  if (found == jobs_.end()) return false;
  Progress& progress = *found->progress;
  if (output != nullptr) {
    judge(*found, output);
  } else {
    progress.is_abandoned = true;
    progress.waiting.clear();
  }
  jobs_.erase(found);
  --progress.jobs_out;
  advance(progress);
  return true;
}

}  // namespace divscale::probe
