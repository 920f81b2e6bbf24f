#include "passes/spent_calls.h"

namespace divscale::passes {

SpentCalls::SpentCalls(Context& context, const graph::Survey& survey)
    : context_(context), is_spent_(context.module().id_limit()) {
  for (const spirv::Function& function : context.module().functions()) uses_.push_back(survey.summary(function).uses);
}

void SpentCalls::remove(const spirv::Function& function) {
  context_.editor().remove(function);
  for (const spirv::Call call : function.calls) spend(call);
}

void SpentCalls::spend(spirv::Call call) {
  const spirv::Module& module = context_.module();
  for (waiting_.push_back(call); !waiting_.empty();) {
    const spirv::Call next = waiting_.back();
    waiting_.pop_back();
    if (is_spent(next)) continue;
    is_spent_[next.result()] = true;
    const spirv::Function& callee = *module.function(next.callee());
    if (--uses_[module.index_of(callee)] != 0 || context_.callees().of(callee.id).is_marker()) continue;
    context_.editor().remove(callee);
    waiting_.insert(waiting_.end(), callee.calls.begin(), callee.calls.end());
  }
}

}  // namespace divscale::passes
