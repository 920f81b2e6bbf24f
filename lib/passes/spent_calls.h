#pragma once

#include "graph/survey.h"
#include "passes/context.h"

namespace divscale::passes {

// Keeps count of the calls that a pass removes or replaces, and removes each function that loses its last use.
class SpentCalls {
 public:
  SpentCalls(Context& context, const graph::Survey& survey);

  // Removes a function even if it is still used, as is needed for a marker's placeholder.
  void remove(const spirv::Function& function);
  void spend(spirv::Call call);

  bool is_spent(spirv::Call call) const { return is_spent_[call.result()]; }
  bool is_used(const spirv::Function& function) const { return uses_[context_.module().index_of(function)] != 0; }

 private:
  Context& context_;
  std::vector<size_t> uses_;    // by function
  std::vector<bool> is_spent_;  // by id
  std::vector<spirv::Call> waiting_;
};

}  // namespace divscale::passes
