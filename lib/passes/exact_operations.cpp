#include "passes/native_operation.h"
#include "passes/passes.h"
#include "spirv/decorations.h"

namespace divscale::passes {
namespace {

using recipes::Operation;

// Replaces the native operations from `first` to `last` with calls of their recipes.
MaybeFailure make_exact(Context& context, Operation first, Operation last, divscale_counter counter) {
  const spirv::Module& module = context.module();
  const auto relaxed = decorated_with(module, spv::Decoration::RelaxedPrecision);
  for (const spirv::Function& function : module.functions()) {
    if (context.callees().of(function.id).kind != Callee::Kind::Ordinary) continue;
    for (const spirv::Instruction instruction : function.instructions) {
      const std::optional<NativeOperation> native = native_operation(module, instruction, context.options());
      if (!native || native->operation < first || native->operation > last) continue;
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

MaybeFailure make_rounding_exact(Context& context) {
  return make_exact(context, Operation::Floor, Operation::Fract, DIVSCALE_COUNTER_EXACT_ROUND);
}

MaybeFailure make_division_exact(Context& context) {
  return make_exact(context, Operation::Div, Operation::Div, DIVSCALE_COUNTER_EXACT_DIV);
}

MaybeFailure make_fma_exact(Context& context) {
  return make_exact(context, Operation::Fma, Operation::Fma, DIVSCALE_COUNTER_EXACT_FMA);
}

}  // namespace divscale::passes
