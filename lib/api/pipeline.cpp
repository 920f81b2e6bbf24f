#include "api/pipeline.h"

#include <utility>

#include "passes/modes.h"

namespace divscale::api {
namespace {

// The module between two stages. It is parsed again only after a stage has changed it.
class Pipeline {
 public:
  Pipeline(std::span<const spirv::Word> input, passes::Options options, bool remembers_modes)
      : options_(std::move(options)),
        remembers_modes_(remembers_modes),
        owned_(spirv::swapped_if_foreign(input)),
        words_(owned_.empty() ? input : owned_) {
    if (options_.lacks_float_controls) options_.claims.offers.controls = {};
    if (!options_.for_cross_compiler) return;
    if (std::exchange(options_.claims, {}).any() || options_.use_device_features) {
      report_.say(
          DIVSCALE_DIAGNOSTIC_DEVICE_IGNORED,
          "--trust-fma, --trust-ieee, --device and --use-device-features do not carry over to another compiler, so "
          "--for-cross-compiler ignores them");
    }
    options_.claims.offers.controls = {};
  }

  MaybeFailure check_options() const {
    if (options_.exact_sites && !options_.fast)
      return Failure{DIVSCALE_INVALID_ARGUMENT, "--exact-sites needs --fast, without which every call is exact"};
    return refuse_contradictions(options_.claims);
  }

  MaybeFailure run(const Stage& stage) {
    if (MaybeFailure failure = module_ ? MaybeFailure() : parse()) return failure;
    if (stage.needs_markers && callees_->markers().empty()) return {};

    Expected<spirv::Words> output = edited_by(stage.pass);
    if (!output) return output.failure();
    if (output->empty()) return {};
    module_.reset();
    owned_ = std::move(*output);
    words_ = owned_;
    changed_ = true;
    return stage.ends_step ? run({passes::split_long_blocks}) : MaybeFailure();
  }

  Outcome finish(std::span<const spirv::Word> input) {
    return {DIVSCALE_OK, changed_ ? std::move(owned_) : spirv::Words(input.begin(), input.end()), changed_,
            take_report()};
  }

  // What went wrong comes ahead of what each call got.
  passes::Report take_report() {
    std::stable_partition(report_.findings.begin(), report_.findings.end(),
                          [](const passes::Finding& finding) { return finding.kind != DIVSCALE_FINDING_PICKED; });
    return std::move(report_);
  }

 private:
  MaybeFailure parse() {
    Expected<spirv::Module> module = spirv::Module::parse(words_);
    if (!module) return module.failure();
    Expected<passes::Callees> callees = passes::Callees::find(*module, options_.guest);
    if (!callees) return callees.failure();
    if (remembers_modes_ && !changed_ && options_.remembered_modes.empty())
      options_.remembered_modes = passes::declared_modes(*module);
    module_ = std::move(*module);
    callees_ = std::move(*callees);
    return {};
  }

  // Empty where the pass changes nothing.
  Expected<spirv::Words> edited_by(passes::Pass pass) {
    passes::Context context(*module_, *callees_, options_, report_);
    const MaybeFailure failure = pass(context);
    context.close_account();
    if (failure) return *failure;
    if (!context.editor().changed()) return spirv::Words();
    if (module_->has_capability(spv::Capability::Kernel)) {
      return Failure{DIVSCALE_UNSUPPORTED_MODULE,
                     "this is an OpenCL module (it declares the Kernel capability), and only shaders can be changed"};
    }
    return context.editor().finish();
  }

  passes::Options options_;
  bool remembers_modes_;
  passes::Report report_;
  spirv::Words owned_;
  std::span<const spirv::Word> words_;
  std::optional<spirv::Module> module_;
  std::optional<passes::Callees> callees_;
  bool changed_ = false;
};

}  // namespace

Outcome refusal(const Failure& failure, passes::Report report) {
  report.diagnostics.push_back({DIVSCALE_DIAGNOSTIC_FAILED, failure.message});
  return {failure.status, {}, false, std::move(report)};
}

Outcome run_stages(std::span<const spirv::Word> input, std::span<const Stage> stages, passes::Options options) {
  Pipeline pipeline(input, std::move(options), stages.size() > 1);
  if (MaybeFailure failure = pipeline.check_options()) return refusal(*failure, pipeline.take_report());
  for (const Stage& stage : stages) {
    if (MaybeFailure failure = pipeline.run(stage)) return refusal(*failure, pipeline.take_report());
  }
  return pipeline.finish(input);
}

}  // namespace divscale::api
