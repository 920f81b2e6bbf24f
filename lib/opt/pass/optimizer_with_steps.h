#pragma once

#include <string>
#include <vector>

#include "divscale/spirv_opt_pass.hpp"
#include "driver/hosted.h"

// NOLINTBEGIN(readability-identifier-naming): these stand in for SPIRV-Tools' own.
namespace spvtools {

// An Optimizer whose flags include divscale's steps, which run as real passes.
class OptimizerWithSteps : public Optimizer {
 public:
  using Optimizer::Optimizer;

  // The program's, which spirv-opt does not hand to its optimizer.
  static inline std::vector<std::string> arguments;

  // Passes are registered when the optimizer runs, since --lower-div-scale may have to go ahead of them. Newer versions
  // of SPIRV-Tools pass one more argument.
  template <typename... Rest>
  bool RegisterPassesFromFlags(const std::vector<std::string>& flags, Rest... rest) {
    register_passes_ = [rest...](Optimizer& optimizer, const std::vector<std::string>& passes) {
      return optimizer.RegisterPassesFromFlags(passes, rest...);
    };
    Optimizer trial(SPV_ENV_UNIVERSAL_1_6);
    trial.SetMessageConsumer(consumer());
    const std::vector<std::string> passes = divscale::driver::without_steps(flags);
    passes_.insert(passes_.end(), passes.begin(), passes.end());
    return plan_.add_flags(flags, arguments) && register_passes_(trial, passes);
  }

  bool Run(const uint32_t* input, size_t size, std::vector<uint32_t>* output, spv_optimizer_options options) {
    namespace driver = divscale::driver;
    if (!plan_.has_steps()) return register_passes_(*this, passes_) && Optimizer::Run(input, size, output, options);

    return plan_.run([&](const driver::Plan& /*plan*/, driver::Pipeline& pipeline) {
      const std::vector<driver::Stage> stages = pipeline.start({input, size});
      std::string refusal;
      for (const driver::Stage& stage : stages) {
        if (const auto* step = std::get_if<driver::Step>(&stage)) {
          RegisterPass(divscale::create_pass(step->step, step->options, [&, step](const divscale::Result& result) {
            pipeline.record(*step, result);
            refusal = result.error();
          }));
        } else if (!register_passes_(*this, std::get<driver::Passes>(stage))) {
          throw driver::AlreadyReported();
        }
      }
      if (Optimizer::Run(input, size, output, options)) return;
      if (refusal.empty()) throw driver::AlreadyReported();
      throw driver::Error(refusal);
    });
  }

 private:
  divscale::driver::HostedPlan plan_;
  std::vector<std::string> passes_;
  std::function<bool(Optimizer&, const std::vector<std::string>&)> register_passes_;
};

}  // namespace spvtools
// NOLINTEND(readability-identifier-naming)
