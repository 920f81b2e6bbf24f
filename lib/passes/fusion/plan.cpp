#include "passes/fusion/plan.h"

#include <utility>

#include "analysis/function_uses.h"
#include "passes/folding.h"

namespace divscale::passes::fusion {
namespace {

// Removes the functions, such as those that forward to a marker, that have lost their last call.
void remove_spent_functions(std::vector<spirv::Call> spent_calls, Context& context) {
  const spirv::Module& module = context.module();
  const auto is_removable = [&](Id id) { return context.callees().of(id).kind != Callee::Kind::Marker; };
  std::erase_if(spent_calls, [&](spirv::Call call) { return !is_removable(call.callee()); });
  if (spent_calls.empty()) return;

  std::vector<size_t> uses = count_function_uses(module);
  std::vector<bool> is_counted(module.id_limit());
  while (!spent_calls.empty()) {
    const spirv::Call call = spent_calls.back();
    spent_calls.pop_back();
    if (is_counted[call.result()] || !is_removable(call.callee())) continue;
    is_counted[call.result()] = true;
    const spirv::Function& function = *module.function(call.callee());
    if (--uses[module.index_of(function)] != 0) continue;
    spent_calls.insert(spent_calls.end(), function.calls.begin(), function.calls.end());
    context.editor().remove(function);
  }
}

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
void rewrite_conditionally(const Rewrite& rewrite, std::span<const Argument> arguments, Id in_step, Context& context) {
  spirv::Editor& editor = context.editor();
  const Instruction instruction = rewrite.instruction;
  const Id native = editor.new_id();
  const Id exact = editor.new_id();
  const Id condition = editor.new_id();
  spirv::Words words = context.helper_call(instruction.type(), exact, rewrite.variant, arguments);
  spirv::append(words, instruction.opcode(), {instruction.type(), native}, instruction.operands());
  spirv::append(words, Op::OpLoad, {editor.bool_type(), condition, in_step});
  spirv::append(words, Op::OpSelect, {instruction.type(), instruction.result(), condition, exact, native});
  editor.replace(instruction, words);
  editor.move_arithmetic_decorations(instruction.result(), native);
}

void rewrite_all(const Plan& plan, Context& context) {
  const Id in_step = mark_step_calls(plan.step_calls, context.editor());
  Instruction previous;
  for (const Rewrite& rewrite : plan.rewrites) {
    if (std::exchange(previous, rewrite.instruction) == rewrite.instruction) continue;
    if (context.editor().is_removed(rewrite.instruction.result())) continue;
    if (rewrite.numerator && rewrite.variant.constant &&
        fold(context, rewrite.instruction, rewrite.variant, std::array{*rewrite.numerator, *rewrite.variant.constant}))
      continue;
    std::array<Argument, 3> arguments{};
    const size_t count = rewrite.variant.operation->arity();
    const std::array<Id, 3> operands = operands_of(rewrite, context.editor());
    for (size_t i = 0; i < count; ++i) arguments[i] = argument_for(operands[i], rewrite.instruction, context.editor());
    if (rewrite.is_conditional) {
      rewrite_conditionally(rewrite, std::span(arguments).first(count), in_step, context);
    } else {
      context.replace_with_call(rewrite.instruction, rewrite.variant, std::span(arguments).first(count));
    }
    if (rewrite.is_step) ++context.report().counters[DIVSCALE_COUNTER_STEPS_MADE_EXACT];
  }
}

}  // namespace

void carry_out(Plan& plan, Context& context) {
  spirv::Editor& editor = context.editor();
  for (const spirv::InstructionRange range : plan.removals) editor.remove(range);
  for (const Instruction instruction : plan.zeroed) {
    spirv::append(editor.section(spirv::Section::Globals), Op::OpConstantNull,
                  {instruction.type(), instruction.result()});
  }
  remove_spent_functions(std::move(plan.spent_calls), context);

  std::stable_sort(plan.rewrites.begin(), plan.rewrites.end(), [](const Rewrite& a, const Rewrite& b) {
    return std::pair(a.instruction.data(), a.is_conditional) < std::pair(b.instruction.data(), b.is_conditional);
  });
  rewrite_all(plan, context);
  if (context.options().for_cross_compiler) return;  // of such a bitcast, SPIRV-Cross makes invalid GLSL
  for (const Instruction pack : plan.bitcasts) {
    editor.replace(pack, std::array{4U << spv::WordCountShift | spirv::word(Op::OpBitcast), pack.type(), pack.result(),
                                    id_operand(pack, 0)});
    editor.drop_arithmetic_decorations(pack.result());
  }
}

}  // namespace divscale::passes::fusion
