#include "passes/markers/call_sites.h"

#include "passes/device/choices.h"
#include "passes/folding.h"
#include "passes/helpers.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace {

using spirv::Op;

//   %r = OpFunctionCall %float %amd_omod_f32 %x %uint_0   becomes   %r = OpCopyObject %float %x
bool drop_idle_modifier(Context& context, spirv::Call call, const Variant& variant, const facts::Site& site,
                        spirv::Id operand_type) {
  if (variant.operation != ops::omod) return false;
  if (!recipes::turns_omod_off(variant.modes.first()) && (site.operands[1].constant.value_or(1) & 3) != 0) return false;
  const spirv::Shape operand = shape_of(context.module(), operand_type);
  // A half's word must still lose its upper bits.
  if (operand.value_type != call.type() || operand.width * operand.components != variant.width) return false;
  spirv::Words copy;
  spirv::append(copy, operand.is_pointer ? Op::OpLoad : Op::OpCopyObject,
                {call.type(), call.result(), call.argument(0)});
  context.editor().replace(call, copy);
  return true;
}

}  // namespace

//   %r = OpFunctionCall %float %amd_rcp_f32 %float_4      becomes    %r = OpConstant %float 0.25
//   %r = OpFunctionCall %float %amd_max_f32 %product %x   now calls  %divscale.max_f32_flush_normal1
bool specialise_call(Context& context, spirv::Call call, Variant wanted, const facts::Site& site) {
  const Callee& marker = context.callees().of(call);
  const spirv::FunctionType type = context.module().type_of(*context.module().function(call.callee()));
  if (call.type() != type.return_type() || call.arguments().size() != marker.operation->arity()) return false;
  wanted.any_nan = !site.shows_nan && marker.width == 32 && !marker.operation->converts();
  if (site.result && fold(context, call, *site.result)) return true;
  if (drop_idle_modifier(context, call, wanted, site, type.parameters()[0])) return true;

  const Variant variant = context.choices().for_site(call, wanted, site.operands);
  if (!variant.constant && !variant.knows_anything() && !relies_on_device(variant.method) && !wanted.must_be_portable)
    return false;
  std::array<Argument, ops::most_operands> all{};
  const std::span<Argument> arguments = std::span(all).first(marker.operation->arity());
  for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = {call.argument(i), type.parameters()[i]};
  if (variant.method <= Method::Flushed) {
    context.helpers().replace_inline(call, variant, arguments);
  } else {
    context.helpers().replace_with_call(call, variant, arguments);
  }
  return true;
}

}  // namespace divscale::passes
