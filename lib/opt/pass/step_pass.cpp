#include "divscale/spirv_opt_pass.hpp"

#include <string>

#include "source/opt/ir_context.h"
#include "source/opt/ir_loader.h"
#include "source/opt/pass.h"

namespace divscale {
namespace {

using spvtools::opt::IRContext;
using spvtools::opt::IrLoader;

spv_result_t load_header(void* loader, spv_endianness_t /*order*/, uint32_t magic, uint32_t version, uint32_t generator,
                         uint32_t bound, uint32_t reserved) {
  static_cast<IrLoader*>(loader)->SetModuleHeader(magic, version, generator, bound, reserved);
  return SPV_SUCCESS;
}

spv_result_t load_instruction(void* loader, const spv_parsed_instruction_t* instruction) {
  return static_cast<IrLoader*>(loader)->AddInstruction(instruction) ? SPV_SUCCESS : SPV_ERROR_INVALID_BINARY;
}

// In place: instructions point at their context, so a module built elsewhere cannot be swapped in.
bool reload(IRContext& context, std::span<const uint32_t> words) {
  context.InvalidateAnalysesExceptFor(IRContext::kAnalysisNone);
  context.ResetFeatureManager();
  spvtools::opt::Module* module = context.module();
  std::destroy_at(module);
  std::construct_at(module)->SetContext(&context);

  spvtools::Context parser(context.grammar().target_env());
  parser.SetMessageConsumer(context.consumer());
  IrLoader loader(context.consumer(), module);
  const spv_result_t status =
      spvBinaryParse(parser.CContext(), &loader, words.data(), words.size(), load_header, load_instruction, nullptr);
  loader.EndModule();
  return status == SPV_SUCCESS;
}

class StepPass : public spvtools::opt::Pass {
 public:
  StepPass(divscale_step step, Options options, ResultObserver observer)
      : step_(step), options_(std::move(options)), observer_(std::move(observer)) {}

  const char* name() const override {
    const divscale_flag* flag = divscale_step_flag(step_);
    return flag != nullptr ? flag->name : "divscale";
  }

 private:
  Status Process() override {
    std::vector<uint32_t> words;
    get_module()->ToBinary(&words, /*skip_nop=*/true);
    const Result result = run_step(words, step_, options_);
    if (observer_) {
      observer_(result);
    } else {
      report(result);
    }
    if (!result) return Status::Failure;
    if (!result.changed()) return Status::SuccessWithoutChange;
    return reload(*context(), result.words()) ? Status::SuccessWithChange : Status::Failure;
  }

  void report(const Result& result) const {
    if (!consumer()) return;
    for (const divscale_diagnostic& diagnostic : result.diagnostics()) {
      if (diagnostic.severity == DIVSCALE_SEVERITY_ERROR) continue;
      const bool warning = diagnostic.severity == DIVSCALE_SEVERITY_WARNING;
      consumer()(warning ? SPV_MSG_WARNING : SPV_MSG_INFO, name(), {}, diagnostic.message);
    }
    if (!result) consumer()(SPV_MSG_ERROR, name(), {}, std::string(result.error()).c_str());
  }

  divscale_step step_;
  Options options_;
  ResultObserver observer_;
};

}  // namespace

spvtools::Optimizer::PassToken create_pass(divscale_step step, Options options, ResultObserver observer) {
  return {std::unique_ptr<spvtools::opt::Pass>(new StepPass(step, std::move(options), std::move(observer)))};
}

}  // namespace divscale
