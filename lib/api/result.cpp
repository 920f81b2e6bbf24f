#include "api/boundary.h"
#include "api/pipeline.h"

using divscale::api::element;
using divscale::api::Outcome;
using divscale::api::Stage;

struct divscale_result {
  explicit divscale_result(Outcome finished) : outcome(std::move(finished)) {
    for (const auto& diagnostic : outcome.report.diagnostics)
      diagnostics.push_back({diagnostic.severity(), diagnostic.message.c_str(), diagnostic.code});
    for (const auto& [kind, id, reason, remedy, file, line, count] : outcome.report.findings) {
      findings.push_back({kind, id, reason.c_str(), remedy.c_str(), file.c_str(), line, count});
    }
  }

  Outcome outcome;
  // Views of the outcome's report.
  std::vector<divscale_diagnostic> diagnostics;
  std::vector<divscale_finding> findings;
};

namespace {

// In the order of their enumerations.
constexpr std::array<const char*, divscale::passes::counter_count> counter_names = {
    "markers",   "fused",          "steps_made_exact", "exact_round",       "exact_div",
    "exact_fma", "float_controls", "known_safe",       "relaxed_precision", "measured",
    "sites",     "native",         "mended",           "portable"};
constexpr std::array finding_kind_names = {"unfused",          "inexact",         "left_to_device", "inlinable_markers",
                                           "imported_markers", "unknown_markers", "picked",         "exact_sites"};
constexpr std::array diagnostic_code_names = {
    "failed",           "no-markers",         "no-functions",  "unknown-marker", "inexact",           "left-to-device",
    "rounding-ignored", "portable-under-rtz", "half-flushing", "mode-forgotten", "mode-was-measured", "no-profile",
    "device-ignored",   "awkward-carrier",    "not-covered",   "no-such-site"};

// `choose_stages` may complete the options, and returns none for an unknown step.
template <typename ChooseStages>
divscale_result* result_of(const uint32_t* words, size_t word_count, const divscale_options* options,
                           ChooseStages choose_stages) {
  const auto outcome = [&] {
    divscale_options own = options != nullptr ? *options : divscale_options();
    const std::vector<Stage> stages = choose_stages(own);
    if (stages.empty()) return divscale::api::refusal({DIVSCALE_INVALID_ARGUMENT, "unknown step"});
    if (words == nullptr && word_count != 0)
      return divscale::api::refusal({DIVSCALE_INVALID_ARGUMENT, "the words are null"});
    return run_stages({words, word_count}, stages, std::move(own));
  };
  return divscale::guarded<divscale_result*>(nullptr, [&] { return new (std::nothrow) divscale_result(outcome()); });
}

std::vector<Stage> stages_of(std::span<const divscale_step> steps, const divscale_options& options) {
  std::vector<Stage> stages;
  for (const divscale_step chosen : steps) {
    if (const auto* step = element(divscale::api::steps(), static_cast<size_t>(chosen))) {
      stages.insert(stages.end(), step->stages.begin(), step->stages.end());
      stages.back().ends_step = true;
    }
  }
  if (options.use_device_features && !options.for_cross_compiler && !stages.empty())
    stages.insert(stages.begin(), {divscale::passes::declare_features});
  return stages;
}

template <typename Names>
const char* name_at(const Names& names, int index) {
  const auto* name = element(names, static_cast<size_t>(index));
  return name != nullptr ? *name : nullptr;
}

}  // namespace

divscale_result* divscale_run(const uint32_t* words, size_t word_count, const divscale_options* options) {
  return result_of(words, word_count, options, [](divscale_options& own) {
    if (!own.has_step(DIVSCALE_STEP_LOWER_DIV_SCALE))
      own.steps.insert(own.steps.begin(), DIVSCALE_STEP_LOWER_DIV_SCALE);
    return stages_of(own.steps, own);
  });
}

divscale_result* divscale_run_step(const uint32_t* words, size_t word_count, divscale_step step,
                                   const divscale_options* options) {
  return result_of(words, word_count, options, [&](divscale_options& own) {
    own.steps.push_back(step);
    return stages_of({&step, 1}, own);
  });
}

divscale_result* divscale_inspect(const uint32_t* words, size_t word_count) {
  return divscale_inspect_with_options(words, word_count, nullptr);
}

divscale_result* divscale_inspect_with_options(const uint32_t* words, size_t word_count,
                                               const divscale_options* options) {
  return result_of(words, word_count, options, [](divscale_options& /*own*/) {
    return std::vector{Stage{divscale::passes::find_exposed_markers}};
  });
}

void divscale_result_destroy(divscale_result* result) { delete result; }

divscale_status divscale_result_status(const divscale_result* result) {
  return result != nullptr ? result->outcome.status : DIVSCALE_OUT_OF_MEMORY;
}

const uint32_t* divscale_result_words(const divscale_result* result) {
  return result != nullptr ? element(result->outcome.words, 0) : nullptr;
}

size_t divscale_result_word_count(const divscale_result* result) {
  return result != nullptr ? result->outcome.words.size() : 0;
}

int divscale_result_changed(const divscale_result* result) {
  return result != nullptr && result->outcome.changed ? 1 : 0;
}

const char* divscale_result_requirement(const divscale_result* result, size_t index) {
  const auto* requirement = result != nullptr ? element(result->outcome.report.requirements, index) : nullptr;
  return requirement != nullptr ? requirement->c_str() : nullptr;
}

const divscale_diagnostic* divscale_result_diagnostic(const divscale_result* result, size_t index) {
  return result != nullptr ? element(result->diagnostics, index) : nullptr;
}

const char* divscale_diagnostic_code_name(divscale_diagnostic_code code) {
  return name_at(diagnostic_code_names, code);
}

const char* divscale_counter_name(divscale_counter counter) { return name_at(counter_names, counter); }

uint64_t divscale_result_counter(const divscale_result* result, divscale_counter counter) {
  const bool exists = result != nullptr && divscale_counter_name(counter) != nullptr;
  return exists ? result->outcome.report.counters[static_cast<size_t>(counter)] : 0;
}

const char* divscale_finding_kind_name(divscale_finding_kind kind) { return name_at(finding_kind_names, kind); }

const divscale_finding* divscale_result_finding(const divscale_result* result, size_t index) {
  return result != nullptr ? element(result->findings, index) : nullptr;
}
