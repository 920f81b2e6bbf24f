#include "driver/pipeline.h"

#include <algorithm>
#include <array>

#include "driver/files.h"
#include "passes/report.h"
#include "support/text.h"

namespace divscale::driver {
namespace {

using namespace std::string_view_literals;

constexpr std::array inlining_passes = {
    "-O"sv, "-Os"sv, "--O"sv, "--Os"sv, "--legalize-hlsl"sv, "--inline-entry-points-exhaustive"sv};

constexpr std::array contracting_passes = {
    "-O"sv, "-Os"sv, "--O"sv, "--Os"sv, "--legalize-hlsl"sv, "--simplify-instructions"sv};

// Many passes take every function to have a body, and which of them crash varies with the version and the module.
constexpr std::array passes_that_bear_imports = {"--compact-ids"sv,
                                                 "--eliminate-dead-const"sv,
                                                 "--eliminate-dead-functions"sv,
                                                 "--eliminate-dead-variables"sv,
                                                 "--eliminate-local-multi-store"sv,
                                                 "--eliminate-local-single-block"sv,
                                                 "--flatten-decorations"sv,
                                                 "--fold-spec-const-op-composite"sv,
                                                 "--freeze-spec-const"sv,
                                                 "--remove-duplicates"sv,
                                                 "--set-spec-const-default-value"sv,
                                                 "--ssa-rewrite"sv,
                                                 "--strip-debug"sv,
                                                 "--strip-nonsemantic"sv,
                                                 "--strip-reflect"sv,
                                                 "--unify-const"sv};

bool is_among(std::span<const std::string_view> names, std::string_view flag) {
  return std::find(names.begin(), names.end(), flag.substr(0, flag.find('='))) != names.end();
}

uint64_t count_findings(const Result& result, divscale_finding_kind kind) {
  const std::vector<divscale_finding> findings = result.findings();
  return std::count_if(findings.begin(), findings.end(), [&](auto& finding) { return finding.kind == kind; });
}

Passes passes_before_lowering(const Plan& plan) {
  Passes flags;
  for (const auto& stage : plan.stages()) {
    if (const Passes* passes = std::get_if<Passes>(&stage)) {
      flags.insert(flags.end(), passes->begin(), passes->end());
    } else if (std::get<Step>(stage).step == DIVSCALE_STEP_LOWER_DIV_SCALE) {
      break;
    }
  }
  return flags;
}

}  // namespace

Options lowering_options(const Plan& plan) {
  for (const Stage& stage : plan.stages()) {
    const Step* step = std::get_if<Step>(&stage);
    if (step != nullptr && step->step == DIVSCALE_STEP_LOWER_DIV_SCALE) return step->options;
  }
  return {};
}

bool imports_markers(std::span<const uint32_t> words) {
  return count_findings(inspect(words), DIVSCALE_FINDING_IMPORTED_MARKER) != 0;
}

void Pipeline::check_markers_survive(std::span<const uint32_t> input) const {
  const Passes flags = passes_before_lowering(plan_);
  if (flags.empty()) return;
  const Result markers = inspect(input, lowering_options(plan_));
  if (!markers) throw Error(std::string(markers.error()));

  const uint64_t imports = count_findings(markers, DIVSCALE_FINDING_IMPORTED_MARKER);
  const uint64_t placeholders = markers.counter(DIVSCALE_COUNTER_MARKERS) - imports;
  uint64_t inlinable = count_findings(markers, DIVSCALE_FINDING_INLINABLE_MARKER);
  const char* other_remedy = ", or mark the placeholders DontInline";
  for (const std::string& flag : flags) {
    const auto refusal = [&](const std::string& harm, const char* remedy) {
      return Error(printable(flag) + harm + "; put --lower-div-scale before it" + remedy);
    };
    if (imports != 0 && !is_among(passes_that_bear_imports, flag)) {
      throw refusal(" may crash on the module's " + counted(imports, "imported marker"), "");
    }
    if (placeholders != 0 && flag == "--strip-debug") {
      throw refusal(" would strip the names that identify " + counted(placeholders, "marker"), "");
    }
    if (inlinable != 0 && is_among(inlining_passes, flag)) {
      throw refusal(" would inline " + counted(inlinable, "marker") + ", leaving the placeholder code", other_remedy);
    }
    if (flag == "--remove-dont-inline") {
      inlinable = placeholders;
      other_remedy = "";
    }
  }
}

void Pipeline::record(const Step& step, const Result& result) {
  statistics_.add(result);
  fusion_failed_ = result.status() == DIVSCALE_NOT_FUSED;
  // That a module has no marker is no news to someone who asked only for other steps.
  const bool say_notes = say_notes_ && !step.implied;
  for (const divscale_diagnostic& diagnostic : result.diagnostics()) {
    // Each step is a run of its own here, so the library cannot keep these to one a module.
    if (passes::comes_once_a_module(diagnostic.code) && !summed_up_.insert(diagnostic.code).second) continue;
    if (diagnostic.severity == DIVSCALE_SEVERITY_WARNING ||
        (diagnostic.severity == DIVSCALE_SEVERITY_NOTE && say_notes)) {
      log_.say(diagnostic.severity, diagnostic.message);
    }
  }
}

void Pipeline::warn_of_new_fmas() const {
  bool is_exact = false;
  std::string culprit;
  for (const Stage& stage : plan_.stages()) {
    if (const Passes* passes = std::get_if<Passes>(&stage)) {
      const auto found =
          std::find_if(passes->begin(), passes->end(), [](auto& flag) { return is_among(contracting_passes, flag); });
      if (is_exact && found != passes->end()) culprit = *found;
    } else if (std::get<Step>(stage).step == DIVSCALE_STEP_EXACT_FMA) {
      is_exact = true;
      culprit.clear();
    }
  }
  if (culprit.empty()) return;
  log_.say(DIVSCALE_SEVERITY_WARNING,
           printable(culprit) +
               " after --exact-fma may contract products and sums into new, inexact Fmas; put --exact-fma after it");
}

std::vector<Stage> Pipeline::start(std::span<const uint32_t> input) const {
  check_markers_survive(input);
  warn_of_new_fmas();
  std::vector<Stage> stages = plan_.stages();
  bool removes_modes = false;
  for (Stage& stage : stages) {
    Step* step = std::get_if<Step>(&stage);
    if (step == nullptr) continue;
    removes_modes |= step->step == DIVSCALE_STEP_LOWER_FLOAT_CONTROLS;
    // Of a malformed module there is nothing to remember, and the first step says why.
    if (removes_modes) divscale_options_remember_modes(step->options.get(), input.data(), input.size());
  }
  return stages;
}

void Pipeline::run(Words& words, const RunPasses& run_passes) {
  for (const Stage& stage : start(words)) {
    if (const Passes* passes = std::get_if<Passes>(&stage)) {
      run_passes(*passes, words);
      continue;
    }
    const Step& step = std::get<Step>(stage);
    const Result result = run_step(words, step.step, step.options);
    record(step, result);
    if (!result) throw Error(std::string(result.error()));
    if (result.changed()) words.assign(result.words().begin(), result.words().end());
  }
}

void Pipeline::explain() const {
  if (plan_.explain()) statistics_.explain(log_);
}

void Pipeline::write_statistics() const {
  if (!plan_.stats_path().empty()) write_file(plan_.stats_path(), statistics_.to_json());
}

}  // namespace divscale::driver
