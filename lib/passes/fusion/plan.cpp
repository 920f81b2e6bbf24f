#include "passes/fusion/plan.h"

#include <utility>

#include "ops/evaluator.h"
#include "passes/device/choices.h"
#include "passes/folding.h"
#include "passes/helpers.h"

namespace divscale::passes::fusion {
namespace {

Argument argument_for(Id operand, Instruction user, spirv::Editor& editor) {
  const Id type = editor.module().type_of(operand);
  const auto pointer = editor.module().get<spirv::PointerType>(type);
  if (!pointer) return {operand, type != 0 ? type : user.type()};
  const Argument loaded{editor.new_id(), pointer.pointee()};
  editor.insert_before(
      user, std::array{4U << spv::WordCountShift | spirv::word(Op::OpLoad), loaded.type, loaded.value, operand});
  return loaded;
}

// A sum is exact as an fma: a + b is 1 * b + a, and a - b is -1 * b + a.
std::array<Id, 3> operands_of(const Rewrite& rewrite, spirv::Editor& editor) {
  const Instruction sum = rewrite.instruction;
  if (sum.opcode() != Op::OpFAdd && sum.opcode() != Op::OpFSub) return rewrite.operands;
  const Word sign = sum.opcode() == Op::OpFSub ? 0x80000000 : 0;
  const Id unit = rewrite.variant.width == 64
                      ? editor.declare_constant(Op::OpConstant, sum.type(), {0, sign | 0x3ff00000})
                      : editor.declare_constant(Op::OpConstant, sum.type(), {sign | 0x3f800000});
  return {unit, sum.operand(1), sum.operand(0)};
}

// Tells shared functions which of their calls are steps. A driver folds the variable away once it has inlined them.
//
//   %outer = OpLoad %bool %in_step
//            OpStore %in_step %true
//   %r     = OpFunctionCall ...
//            OpStore %in_step %outer
Id mark_step_calls(std::vector<Instruction> calls, spirv::Editor& editor) {
  if (calls.empty()) return 0;
  const Id type = editor.bool_type();
  const Id in_step =
      editor.private_variable("divscale.in_step", type, editor.declare_constant(Op::OpConstantFalse, type, {}));
  std::sort(calls.begin(), calls.end(), [](Instruction a, Instruction b) { return a.data() < b.data(); });
  calls.erase(std::unique(calls.begin(), calls.end()), calls.end());
  for (const Instruction call : calls) {
    const Id outer = editor.new_id();
    spirv::Words before;
    spirv::append(before, Op::OpLoad, {type, outer, in_step});
    spirv::append(before, Op::OpStore, {in_step, editor.declare_constant(Op::OpConstantTrue, type, {})});
    editor.insert_before(call, before);
    spirv::Words after;
    spirv::append(after, Op::OpStore, {in_step, outer});
    editor.insert_before(call.next(), after);
  }
  return in_step;
}

// %r = OpFMul %a %b  becomes  %r = in_step ? exact_mul(%a, %b) : OpFMul %a %b
void rewrite_conditionally(Instruction instruction, const Variant& variant, std::span<const Argument> arguments,
                           Id in_step, Context& context) {
  spirv::Editor& editor = context.editor();
  const Id native = editor.new_id();
  const Id exact = editor.new_id();
  const Id condition = editor.new_id();
  const std::span<const Word> call = context.helpers().call(instruction.type(), exact, variant, arguments);
  spirv::Words words(call.begin(), call.end());
  spirv::append(words, instruction.opcode(), {instruction.type(), native}, instruction.operands());
  spirv::append(words, Op::OpLoad, {editor.bool_type(), condition, in_step});
  spirv::append(words, Op::OpSelect, {instruction.type(), instruction.result(), condition, exact, native});
  editor.replace(instruction, words);
  editor.move_arithmetic_decorations(instruction.result(), native);
}

bool fold_division(const Rewrite& rewrite, Context& context) {
  if (!rewrite.numerator || !rewrite.variant.constant) return false;
  const auto quotient = evaluate(rewrite.variant, std::array{*rewrite.numerator, *rewrite.variant.constant}.data());
  return quotient && fold(context, rewrite.instruction, *quotient);
}

void rewrite_all(const Plan& plan, SpentCalls& spent, Context& context) {
  const Id in_step = mark_step_calls(plan.step_calls, context.editor());
  Instruction previous;
  for (const Rewrite& rewrite : plan.rewrites) {
    const Instruction instruction = rewrite.instruction;
    if (std::exchange(previous, instruction) == instruction || context.editor().is_removed(instruction.result()))
      continue;
    if (instruction.as<spirv::Call>() && !rewrite.is_conditional) spent.spend(instruction.as<spirv::Call>());
    if (fold_division(rewrite, context)) continue;
    std::array<Argument, 3> all{};
    const std::span<Argument> arguments = std::span(all).first(rewrite.variant.operation->arity());
    const std::array<Id, 3> operands = operands_of(rewrite, context.editor());
    for (size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = argument_for(operands[i], instruction, context.editor());
    const Variant variant = context.choices().for_site(instruction, rewrite.variant);
    if (rewrite.is_conditional) {
      rewrite_conditionally(instruction, variant, arguments, in_step, context);
    } else {
      context.helpers().replace_with_call(instruction, variant, arguments);
    }
    if (rewrite.is_step) ++context.report().counters[DIVSCALE_COUNTER_STEPS_MADE_EXACT];
  }
}

}  // namespace

void carry_out(Plan& plan, SpentCalls& spent, Context& context) {
  spirv::Editor& editor = context.editor();
  for (const spirv::InstructionRange range : plan.removals) editor.remove(range);
  for (const Instruction instruction : plan.zeroed) {
    spirv::append(editor.section(spirv::Section::Globals), Op::OpConstantNull,
                  {instruction.type(), instruction.result()});
  }
  for (const spirv::Call call : plan.spent_calls) spent.spend(call);

  std::stable_sort(plan.rewrites.begin(), plan.rewrites.end(), [](const Rewrite& a, const Rewrite& b) {
    return std::pair(a.instruction.data(), a.is_conditional) < std::pair(b.instruction.data(), b.is_conditional);
  });
  rewrite_all(plan, spent, context);
  if (context.options().for_cross_compiler) return;  // SPIRV-Cross turns such a bitcast into invalid GLSL
  for (const Instruction pack : plan.bitcasts) {
    editor.replace(pack, std::array{4U << spv::WordCountShift | spirv::word(Op::OpBitcast), pack.type(), pack.result(),
                                    id_operand(pack, 0)});
    editor.drop_arithmetic_decorations(pack.result());
  }
}

}  // namespace divscale::passes::fusion
