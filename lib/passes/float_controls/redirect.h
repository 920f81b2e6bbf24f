#pragma once

#include <map>

#include "passes/context.h"

namespace divscale::passes::float_controls {

// Lets a step that makes operations exact come after the float controls were lowered. It rewrites no helper: calls go
// to others instead.
class Redirection {
 public:
  Redirection(Context& context, divscale_step step) : context_(context), step_(step) {}

  // Returns how many of the shader's operations that made exact.
  size_t redirect(spirv::Instruction call);

 private:
  struct Target {
    spirv::Id function = 0;
    size_t operations = 0;
  };

  Target target_for(spirv::Id helper);
  spirv::Id exact_helper(spirv::Id controlled);
  Target exact_copy(const spirv::Function& careful_run);

  Context& context_;
  divscale_step step_;
  std::map<spirv::Id, Target> targets_;  // by the function that was called
};

}  // namespace divscale::passes::float_controls
