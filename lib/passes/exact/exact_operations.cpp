#include "passes/device/choices.h"
#include "passes/helpers.h"
#include "passes/passes.h"
#include "spirv/decorations.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace {

// An operation of the shader's own that float controls turned into a call. The helper's name has the mode, which the
// module no longer declares.
std::optional<ops::Decoded> decode_controlled(Context& context, const spirv::Function& function, spirv::Call call) {
  const spirv::Module& module = context.module();
  const Callee& callee = context.callees().of(call);
  const spirv::Shape shape = shape_of(module, call.type());
  if (callee.method != Method::Controlled || shape.kind != spirv::Shape::Kind::Float || shape.is_pointer ||
      shape.width != callee.width || call.arguments().size() != callee.operation->arity()) {
    return std::nullopt;
  }
  const ModeSet by_entry{Denorms(Denorm::Preserve) | Denorm::Flush, context.modes_in(function, callee.width).roundings};
  ops::Decoded decoded{{callee.operation, callee.width, by_entry.with(callee.mode.denorm)}, {}};
  for (const spirv::Id argument : call.arguments()) decoded.arguments.push_back({argument, call.type()});
  return decoded;
}

std::optional<ops::Decoded> decode_under_modes(Context& context, const spirv::Function& function,
                                               spirv::Instruction instruction) {
  if (const auto call = instruction.as<spirv::Call>()) return decode_controlled(context, function, call);
  std::optional<ops::Decoded> decoded = ops::decode(context.module(), instruction);
  if (decoded) decoded->variant.modes = context.modes_in(function, decoded->variant.width);
  return decoded;
}

// These steps gain only from a constant divisor, which is not worth a graph.
facts::Operands literal_operands(const spirv::Module& module, const ops::Decoded& decoded) {
  facts::Operands operands;
  for (size_t i = 0; i < decoded.arguments.size(); ++i) {
    spirv::Id id = decoded.arguments[i].value;
    if (module.definition(id).opcode() == spirv::Op::OpBitcast && decoded.variant.width != 16)
      id = module.definition(id).operand(0);
    const bool is_scalar = shape_of(module, decoded.arguments[i].type).components == 1;
    const spirv::Shape shape = shape_of(module, module.type_of(id));
    if (is_scalar && shape.width * shape.components == decoded.variant.width)
      operands[i].constant = module.constant_bits(id);
  }
  return operands;
}

std::optional<divscale_step> exact_step_for(const Context& context, spirv::Instruction instruction) {
  if (context.callees().is_inlined(instruction)) return std::nullopt;
  if (const auto call = instruction.as<spirv::Call>()) return context.callees().of(call).operation->own.exact_step;
  const std::optional<ops::Operation> operation = ops::own_operation(context.module(), instruction);
  return operation ? (*operation)->own.exact_step : std::nullopt;
}

//   %r = OpFDiv %float %n %d   becomes   %r = OpFunctionCall %float %divscale.div_f32_preserve(f32,f32)f32 %n %d
MaybeFailure make_exact(Context& context, divscale_step step, divscale_counter counter) {
  const spirv::Module& module = context.module();
  const auto relaxed = decorated_with(module, spv::Decoration::RelaxedPrecision);
  for (const spirv::Function& function : module.functions()) {
    if (context.callees().of(function.id).kind != Callee::Kind::Ordinary) continue;
    for (const spirv::Instruction instruction : function.instructions) {
      auto decoded = exact_step_for(context, instruction) == step ? decode_under_modes(context, function, instruction)
                                                                  : std::nullopt;
      if (!decoded) continue;
      if (relaxed.contains(instruction.result())) {
        ++context.report().counters[DIVSCALE_COUNTER_RELAXED_PRECISION];
        continue;
      }
      ops::Operation& operation = decoded->variant.operation;
      if (operation == ops::round) operation = context.options().round_ties_away ? ops::round_away : ops::round_even;
      const Variant variant =
          context.choices().for_site(instruction, decoded->variant, literal_operands(module, *decoded));
      context.helpers().replace_with_call(instruction, variant, decoded->arguments);
      ++context.report().counters[counter];
    }
  }
  return {};
}

}  // namespace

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
