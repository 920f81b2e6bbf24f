#include "passes/float_controls/redirect.h"
#include "passes/native_operation.h"
#include "passes/passes.h"
#include "spirv/decorations.h"

namespace divscale::passes {
namespace {

using recipes::Operation;

// Replaces the native operations of a step with calls of their recipes.
MaybeFailure make_exact(Context& context, divscale_step step, divscale_counter counter) {
  const spirv::Module& module = context.module();
  const auto relaxed = decorated_with(module, spv::Decoration::RelaxedPrecision);
  float_controls::Redirection redirection(context, step);
  for (const spirv::Function& function : module.functions()) {
    if (context.callees().of(function.id).kind != Callee::Kind::Ordinary) continue;
    for (const spirv::Call call : function.calls) context.report().counters[counter] += redirection.redirect(call);
    for (const spirv::Instruction instruction : function.instructions) {
      const std::optional<NativeOperation> native = native_operation(module, instruction, context.options());
      if (!native || exact_step_for(native->operation) != step) continue;
      if (relaxed.contains(instruction.result())) {
        ++context.report().counters[DIVSCALE_COUNTER_RELAXED_PRECISION];
        continue;
      }
      Request request{native->operation, native->width, context.modes_in(function, native->width)};
      if (native->operation == Operation::Div) {
        request.divisor = constant_divisor(module, native->arguments[1].value, native->width);
      }
      context.replace_with_call(instruction, request, native->arguments);
      ++context.report().counters[counter];
    }
  }
  return {};
}

}  // namespace

std::optional<divscale_step> exact_step_for(Operation operation) {
  if (operation >= Operation::Floor && operation <= Operation::Round) return DIVSCALE_STEP_EXACT_ROUND;
  if (operation == Operation::Div) return DIVSCALE_STEP_EXACT_DIV;
  return operation == Operation::Fma ? std::optional(DIVSCALE_STEP_EXACT_FMA) : std::nullopt;
}

MaybeFailure make_rounding_exact(Context& context) {
  return make_exact(context, DIVSCALE_STEP_EXACT_ROUND, DIVSCALE_COUNTER_EXACT_ROUND);
}

MaybeFailure make_division_exact(Context& context) {
  return make_exact(context, DIVSCALE_STEP_EXACT_DIV, DIVSCALE_COUNTER_EXACT_DIV);
}

MaybeFailure make_fma_exact(Context& context) {
  return make_exact(context, DIVSCALE_STEP_EXACT_FMA, DIVSCALE_COUNTER_EXACT_FMA);
}

}  // namespace divscale::passes
