#include "passes/markers/call_sites.h"

#include "passes/folding.h"
#include "passes/helpers.h"
#include "spirv/types.h"

namespace divscale::passes {

using analysis::ValueBounds;
using spirv::Id;
using spirv::Op;

CallSites::CallSites(Context& context)
    : context_(context),
      module_(context.module()),
      places_(module_, context.callees()),
      constants_(module_, context.callees(), places_) {}

std::vector<Id> CallSites::specialise(const spirv::Function& caller) {
  std::vector<Id> released;
  ValueBounds bounds(module_, context_.callees(), places_, caller);
  for (const spirv::Instruction instruction : caller.instructions) {
    constants_.visit(instruction);
    bounds.visit(instruction);
    const auto call = instruction.as<spirv::Call>();
    const Callee& callee = context_.callees().of(call);
    if (!callee.is_scalar || call.type() != module_.type_of(*module_.function(call.callee())).return_type()) continue;
    if (!callee.is_marker()) {
      // A helper, as fusion leaves them. Only clamp's result depends on more of the mode than is read from its name.
      if (callee.form == ops::Form::Exact && !callee.operation->has(ops::ReadsDx10Clamp))
        learn_result(call, with_what_is_known(callee.variant({callee.mode.denorm}), call, bounds), bounds);
      continue;
    }
    const Variant variant = with_what_is_known(callee.variant(context_.modes_of(callee, caller)), call, bounds);
    learn_result(call, variant, bounds);
    if (fold_call(call, variant, bounds) || drop_idle_modifier(call, variant, bounds) || call_own_helper(call, variant))
      released.push_back(call.callee());
  }
  return released;
}

std::span<const Id> CallSites::parameter_types(spirv::Call call) const {
  return module_.type_of(*module_.function(call.callee())).parameters();
}

// The bound of any other carrier is that of floats of another width.
bool CallSites::has_own_width(Id type, unsigned width) const {
  const spirv::Shape shape = shape_of(module_, type);
  return shape.width == width && shape.components == 1;
}

Variant CallSites::with_what_is_known(Variant variant, spirv::Call call, const ValueBounds& bounds) const {
  const ops::Operation operation = variant.operation;
  const std::span<const Id> types = parameter_types(call);
  for (size_t i = 0; i < operation->arity(); ++i) {
    const ops::Carrier carrier = operation->operands[i].carrier;
    if (carrier == ops::Carrier::Flag) continue;
    const softfloat::Format f(width_of(carrier, variant));
    if (is_float(carrier) && has_own_width(types[i], width_of(carrier, variant)))
      variant.known[i] = facts_of(bounds.of_argument(call.argument(i)), f);
    if (const auto bits = operation->foldable_operand() == i ? constants_.bits_of(call.argument(i)) : std::nullopt)
      variant.constant = *bits & f.all_bits();
  }
  return variant;
}

void CallSites::learn_result(spirv::Call call, const Variant& variant, ValueBounds& bounds) const {
  const ops::Carrier carrier = variant.operation->result;
  const unsigned width = width_of(carrier, variant);
  if (is_float(carrier) && has_own_width(call.type(), width))
    bounds.learn(call.result(), analysis::bound_with(facts_of_result(variant), softfloat::Format(width)));
}

//   %r = OpFunctionCall %float %amd_rcp_f32 %float_4   becomes   %r = OpConstant %float 0.25
bool CallSites::fold_call(spirv::Call call, const Variant& variant, ValueBounds& bounds) {
  std::array<uint64_t, ops::most_operands> operands{};
  for (size_t i = 0; i < variant.operation->arity(); ++i) {
    const std::optional<uint64_t> bits = constants_.bits_of(call.argument(i));
    if (!bits) return false;
    operands[i] = *bits;
  }
  const std::optional<uint64_t> result = fold(context_, call, variant, operands);
  if (!result) return false;
  constants_.learn(call.result(), *result);
  const unsigned width = width_of(variant.operation->result, variant);
  if (has_own_width(call.type(), width))
    bounds.learn(call.result(), analysis::bound_of_constant(softfloat::Format(width), *result));
  return true;
}

//   %r = OpFunctionCall %float %amd_omod_f32 %x %uint_0   becomes   %r = OpCopyObject %float %x
bool CallSites::drop_idle_modifier(spirv::Call call, const Variant& variant, ValueBounds& bounds) {
  if (variant.operation != ops::omod) return false;
  if (!recipes::turns_omod_off(variant.modes.first()) && (variant.constant.value_or(1) & 3) != 0) return false;
  const spirv::Shape operand = shape_of(module_, parameter_types(call)[0]);
  // A half's word must still lose its upper bits.
  if (operand.value_type != call.type() || operand.width * operand.components != variant.width) return false;
  spirv::Words copy;
  spirv::append(copy, operand.is_pointer ? Op::OpLoad : Op::OpCopyObject,
                {call.type(), call.result(), call.argument(0)});
  context_.editor().replace(call, copy);
  bounds.learn(call.result(), bounds.of_argument(call.argument(0)));
  return true;
}

//   %r = OpFunctionCall %float %amd_max_f32 %product %x   now calls   %divscale.max_f32_flush_normal1
bool CallSites::call_own_helper(spirv::Call call, Variant variant) {
  variant = context_.suited_to(call, variant);
  const Variant granted = context_.granted(variant);
  const bool is_measured = granted.candidate != ops::Candidate::Portable;
  if (!granted.constant && !granted.knows_anything() && !variant.invites_folding && !is_measured) return false;
  std::array<Argument, ops::most_operands> arguments{};
  size_t count = 0;
  for (const Id type : parameter_types(call)) {
    arguments[count] = {call.argument(count), type};
    ++count;
  }
  if (granted.candidate < ops::Candidate::Guarded) {
    context_.helpers().replace_inline(call, variant, std::span(arguments).first(count));
  } else {
    context_.replace_with_call(call, variant, std::span(arguments).first(count));
  }
  return true;
}

}  // namespace divscale::passes
