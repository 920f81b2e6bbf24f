#pragma once

#include <string>
#include <vector>

#include "divscale/spirv_opt_pass.hpp"
#include "frontend/hosted.h"

// NOLINTBEGIN(readability-identifier-naming): these stand in for SPIRV-Tools' own.
namespace spvtools {

// An Optimizer whose flags include divscale's steps, which run as real passes.
class OptimizerWithSteps : public Optimizer {
 public:
  using Optimizer::Optimizer;

  // Passes are registered when the optimizer runs, since --lower-div-scale may have to go ahead of them. Newer versions
  // of SPIRV-Tools pass one more argument.
  template <typename... Rest>
  bool RegisterPassesFromFlags(const std::vector<std::string>& flags, Rest... rest) {
    register_passes_ = [rest...](Optimizer& optimizer, const std::vector<std::string>& passes) {
      return optimizer.RegisterPassesFromFlags(passes, rest...);
    };
    Optimizer trial(SPV_ENV_UNIVERSAL_1_6);
    trial.SetMessageConsumer(consumer());
    const std::vector<std::string> passes = divscale::frontend::without_steps(flags);
    passes_.insert(passes_.end(), passes.begin(), passes.end());
    return plan_.add_flags(flags) && register_passes_(trial, passes);
  }

  bool Run(const uint32_t* input, size_t size, std::vector<uint32_t>* output, spv_optimizer_options options) {
    namespace frontend = divscale::frontend;
    if (!plan_.has_steps()) return register_passes_(*this, passes_) && Optimizer::Run(input, size, output, options);

    return plan_.run([&](const frontend::Plan& /*plan*/, frontend::Pipeline& pipeline) {
      const std::vector<frontend::Stage> stages = pipeline.start({input, size});
      std::string refusal;
      for (const frontend::Stage& stage : stages) {
        if (const auto* step = std::get_if<frontend::Step>(&stage)) {
          RegisterPass(divscale::create_pass(step->step, step->options, [&, step](const divscale::Result& result) {
            pipeline.record(*step, result);
            refusal = result.error();
          }));
        } else if (!register_passes_(*this, std::get<frontend::Passes>(stage))) {
          throw frontend::AlreadyReported();
        }
      }
      if (Optimizer::Run(input, size, output, options)) return;
      if (refusal.empty()) throw frontend::AlreadyReported();
      throw frontend::Error(refusal);
    });
  }

 private:
  divscale::frontend::HostedPlan plan_;
  std::vector<std::string> passes_;
  std::function<bool(Optimizer&, const std::vector<std::string>&)> register_passes_;
};

}  // namespace spvtools
// NOLINTEND(readability-identifier-naming)
