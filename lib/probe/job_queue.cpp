#include "probe/job_queue.h"

#include "probe/shader.h"
#include "profile/entries.h"

namespace divscale::probe {
namespace {

// Jobs are kept small, since a driver's compile time grows faster than a shader's size.
constexpr size_t largest_job = 4000;

divscale_words view_of(std::span<const uint32_t> words) { return {words.data(), words.size()}; }

}  // namespace

JobQueue::JobQueue(const Setup& setup) : setup_(setup) {
  for (const unsigned width : {32U, 64U, 16U}) {
    const profile::Controls offered = setup.assumed_offers().controls[width];
    for (size_t index = 0; index < profile::environment_count && (setup.widths & width) != 0; ++index) {
      const auto environment = profile::Environment::at(index);
      // Wherever the device offers SignedZeroInfNanPreserve, all measured code declares it.
      if (!setup.has_stage[static_cast<size_t>(environment.stage)] || !environment.can_be_probed(width) ||
          !profile::can_declare(environment.controls, offered) ||
          ((environment.controls ^ offered) & profile::keeps_specials) != 0)
        continue;
      const Search search(width, environment);
      searches_.push_back({search, search.step_count(), setup.earlier && setup.earlier->measured[width][index]});
    }
  }
}

// Starts the search's next round, once the last is answered.
bool JobQueue::has_questions(Progress& progress) {
  if (!progress.was_measured && !progress.is_abandoned && !progress.has_ended && progress.jobs_out == 0 &&
      progress.waiting.empty()) {
    std::vector<Question> questions = progress.search.next_questions();
    std::stable_partition(questions.begin(), questions.end(),
                          [](const Question& each) { return operand_width(each.tested) != 16; });
    progress.waiting = std::deque(questions.begin(), questions.end());
    progress.has_ended = questions.empty();
  }
  return !progress.waiting.empty();
}

bool JobQueue::is_over(const Progress& progress) {
  return progress.was_measured || progress.is_abandoned || progress.has_ended ||
         (progress.jobs_out == 0 && progress.waiting.empty() && progress.search.next_questions().empty());
}

profile::Profile JobQueue::profile() const {
  profile::Profile found{setup_.device, setup_.assumed_offers(), {}, true, {}, setup_.name};
  for (const Progress& progress : searches_) {
    if (!is_over(progress)) {
      found.is_complete = false;
    } else if (!progress.was_measured && !progress.is_abandoned) {
      progress.search.add_to(found);
    }
  }
  if (!setup_.earlier) return found;
  profile::Profile both = *setup_.earlier;
  add(both, found);
  // The device may have been opened with other extensions this time.
  for (const unsigned width : softfloat::float_widths) {
    if (((setup_.widths | setup_.described_widths) & width) != 0)
      both.offers.controls[width] = found.offers.controls[width];
  }
  return both;
}

divscale_progress JobQueue::progress() const {
  divscale_progress sum{0, 0};
  for (const Progress& progress : searches_) {
    const size_t done = progress.search.steps_done();
    const bool is_done = progress.was_measured || (done != 0 ? is_over(progress) : progress.is_abandoned);
    sum.done += static_cast<uint32_t>(is_done ? progress.step_count : std::min(done, progress.step_count - 1));
    sum.total += static_cast<uint32_t>(progress.step_count);
  }
  return sum;
}

const JobQueue::Cases& JobQueue::cases_at(unsigned width) {
  Cases& cases = cases_[width];
  if (!cases.input.empty()) return cases;
  Cases made{boundary_cases(width), {}};
  made.input = input_for(made.all);
  return cases = std::move(made);
}

const Trial* JobQueue::trial_for(const Question& question) {
  const std::string key = question.name();
  if (const auto known = trials_.find(key); known != trials_.end()) return &known->second;
  const std::span<const Case> all = cases_at(operand_width(question.tested)).all;
  std::optional<Trial> made =
      Trial::of(question, question.kind == TrialKind::Alone ? all : all.first(compiler_case_count));
  return made ? &trials_.emplace(key, std::move(*made)).first->second : nullptr;
}

// The questions of one job all have the same cases.
void JobQueue::write(Job& job) {
  const Search& search = job.progress->search;
  // No two jobs of a probe have the same trials in the same environment.
  Hash identity;
  identity.add(search.environment().index());
  for (const Trial* trial : job.trials) identity.add(trial->function.name);
  job.canary = static_cast<uint32_t>(identity.value() >> 32);
  job.shader = trial_shader(search.environment(), search.width(), job.trials, job.canary);
  job.view.input = view_of(cases_at(operand_width(job.questions.front().tested)).input);
  job.view.output_count = job.trials.front()->expected.size() * (job.trials.size() + 1);
  describe_pipeline(job);
}

// Fills in the job's shaders, and the work that gives each case a lane of the stage that is measured.
void JobQueue::describe_pipeline(Job& job) {
  const divscale_stage measured = job.progress->search.environment().stage;
  const auto lanes = static_cast<uint32_t>(job.trials.front()->expected.size());
  const auto shader_of = [&](divscale_stage stage) {
    spirv::Words& idle = idle_shaders_[{stage, measured}];
    if (stage != measured && idle.empty()) idle = idle_shader(stage, measured);
    return view_of(stage == measured ? job.shader : idle);
  };
  divscale_job& view = job.view;
  view.work_count = lanes / lanes_in_row;
  if (measured == DIVSCALE_STAGE_COMPUTE) {
    view.compute = shader_of(measured);
    return;
  }
  view.fragment = shader_of(DIVSCALE_STAGE_FRAGMENT);
  view.width = lanes_in_row;
  view.height = lanes / lanes_in_row;
  if (measured == DIVSCALE_STAGE_TASK || measured == DIVSCALE_STAGE_MESH) {
    if (measured == DIVSCALE_STAGE_TASK) view.task = shader_of(measured);
    view.mesh = shader_of(DIVSCALE_STAGE_MESH);
    return;
  }
  view.vertex = shader_of(DIVSCALE_STAGE_VERTEX);
  // A lane is a vertex, a pixel of one triangle, or a whole triangle.
  view.work_count = measured == DIVSCALE_STAGE_VERTEX ? lanes : measured == DIVSCALE_STAGE_FRAGMENT ? 3 : 3 * lanes;
  if (measured == DIVSCALE_STAGE_GEOMETRY) view.geometry = shader_of(measured);
  if (measured == DIVSCALE_STAGE_TESSELLATION_CONTROL || measured == DIVSCALE_STAGE_TESSELLATION_EVALUATION) {
    view.tessellation_control = shader_of(DIVSCALE_STAGE_TESSELLATION_CONTROL);
    view.tessellation_evaluation = shader_of(DIVSCALE_STAGE_TESSELLATION_EVALUATION);
  }
}

// Nothing changes until the job is whole, so that no question is lost where memory runs out.
divscale_status JobQueue::next(const divscale_job*& offered) {
  const auto ready = std::find_if(searches_.begin(), searches_.end(), has_questions);
  if (ready == searches_.end()) return DIVSCALE_OK;
  std::list<Job> made = {{&*ready}};
  Job& job = made.front();
  auto question = ready->waiting.begin();
  const unsigned width = operand_width(question->tested);
  for (size_t size = 0;
       size < largest_job && question != ready->waiting.end() && operand_width(question->tested) == width; ++question) {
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

divscale_measurement& JobQueue::measurement_of(const Variant& variant) {
  auto& [name, measurement] = *measurements_by_name_.try_emplace(profile::entry_name(variant)).first;
  if (measurement == nullptr) measurement = &measurements_.emplace_back(divscale_measurement{name.c_str(), 0, 0});
  return *measurement;
}

bool JobQueue::is_intact(const Job& job, const uint32_t* output) {
  const size_t count = job.trials.size();
  for (uint32_t lane = 0; lane < job.trials.front()->expected.size(); ++lane, output += count + 1) {
    if (output[count] != checksum_of(job.canary, lane, {job.view.input.data, job.view.input.count}, {output, count}))
      return false;
  }
  return true;
}

// Safe to repeat after running out of memory: an answer can be given twice, and the counts change last.
void JobQueue::judge(const Job& job, const uint32_t* output) {
  Search& search = job.progress->search;
  std::vector<std::pair<divscale_measurement*, uint64_t>> counted;
  for (size_t i = 0; i < job.trials.size(); ++i) {
    const Question& question = job.questions[i];
    const std::vector<uint32_t>& expected = job.trials[i]->expected;
    uint64_t wrong = 0;
    for (size_t lane = 0; lane < expected.size(); ++lane)
      wrong += output[lane * (job.trials.size() + 1) + i] != expected[lane] ? 1U : 0U;
    search.answer(question, wrong != 0);
    if (search.is_plainest() && question.kind == TrialKind::Alone)
      counted.emplace_back(&measurement_of(question.tested), wrong);
  }
  for (const auto& [measurement, wrong] : counted) {
    measurement->cases += job.trials.front()->expected.size();
    measurement->wrong += wrong;
  }
}

divscale_status JobQueue::submit(const divscale_job* job, const uint32_t* output) {
  const auto found = std::find_if(jobs_.begin(), jobs_.end(), [&](const Job& each) { return &each.view == job; });
  if (found == jobs_.end()) return DIVSCALE_INVALID_ARGUMENT;
  Progress& progress = *found->progress;
  if (output == nullptr) {
    progress.is_abandoned = true;
    progress.waiting.clear();
  } else if (is_intact(*found, output)) {
    found->of_last_submit = DIVSCALE_OUT_OF_MEMORY;  // stands if judge() throws
    judge(*found, output);
  } else {
    return found->of_last_submit = DIVSCALE_BROKEN_JOB;
  }
  jobs_.erase(found);
  --progress.jobs_out;
  return DIVSCALE_OK;
}

divscale_status JobQueue::failed_submit() const {
  const auto failed =
      std::find_if(jobs_.begin(), jobs_.end(), [](const Job& job) { return job.of_last_submit != DIVSCALE_OK; });
  return failed != jobs_.end() ? failed->of_last_submit : DIVSCALE_OK;
}

}  // namespace divscale::probe
