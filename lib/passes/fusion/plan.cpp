#include "passes/fusion/plan.h"

#include <utility>

#include "passes/fusion/survey.h"
#include "spirv/function_uses.h"

namespace divscale::passes::fusion {
namespace {

// Removes the functions, such as those that forward to a marker, that have lost their last call.
void remove_spent_functions(std::vector<Instruction> spent_calls, Context& context) {
  const spirv::Module& module = context.module();
  const auto is_removable = [&](Id id) { return context.callees().of(id).kind != Callee::Kind::Marker; };
  std::erase_if(spent_calls, [&](Instruction call) { return !is_removable(call[3]); });
  if (spent_calls.empty()) return;

  std::vector<size_t> uses = count_function_uses(module);
  std::vector<bool> is_counted(module.id_limit());
  while (!spent_calls.empty()) {
    const Instruction call = spent_calls.back();
    spent_calls.pop_back();
    if (is_counted[call[2]] || !is_removable(call[3])) continue;
    is_counted[call[2]] = true;
    const spirv::Function& function = *module.function(call[3]);
    if (--uses[module.index_of(function)] != 0) continue;
    spent_calls.insert(spent_calls.end(), function.calls.begin(), function.calls.end());
    context.editor().remove(function);
  }
}

Argument argument_for(Id operand, Instruction user, spirv::Editor& editor) {
  const Id type = editor.module().type_of(operand);
  const Instruction pointer = editor.module().definition(type);
  if (pointer.opcode() != Op::OpTypePointer) return {operand, type != 0 ? type : user.type()};
  const Argument loaded{editor.new_id(), pointer[3]};
  editor.insert_before(
      user, std::array{4U << spv::WordCountShift | spirv::word(Op::OpLoad), loaded.type, loaded.value, operand});
  return loaded;
}

// A sum is exact as an fma: a + b is 1 * b + a, and a - b is -1 * b + a.
std::array<Id, 3> operands_of(const Rewrite& rewrite, spirv::Editor& editor) {
  const Instruction sum = rewrite.instruction;
  if (sum.opcode() != Op::OpFAdd && sum.opcode() != Op::OpFSub) return rewrite.operands;
  const Word sign = sum.opcode() == Op::OpFSub ? 0x80000000 : 0;
  const Id unit = rewrite.request.width == 64 ? editor.declare_constant(Op::OpConstant, sum[1], {0, sign | 0x3ff00000})
                                              : editor.declare_constant(Op::OpConstant, sum[1], {sign | 0x3f800000});
  return {unit, sum[4], sum[3]};
}

void warn_if_callers_flush(const Rewrite& rewrite, Context& context) {
  const spirv::Function& owner = context.module().function_around(rewrite.instruction);
  if (!context.modes_in(owner, rewrite.request.width).has(ModeSet::flush)) return;
  context.report().say(DIVSCALE_SEVERITY_WARNING,
                       "a division's native step is in a function that has other callers and does more than return "
                       "it, so it now preserves subnormals for all of them; return the result and store it outside");
}

void rewrite_all(const std::vector<Rewrite>& rewrites, Context& context) {
  Instruction previous;
  for (const Rewrite& rewrite : rewrites) {
    if (std::exchange(previous, rewrite.instruction) == rewrite.instruction) continue;
    if (context.editor().is_removed(rewrite.instruction.result())) continue;
    std::array<Argument, 3> arguments{};
    const size_t count = recipes::operand_count(rewrite.request.operation);
    const std::array<Id, 3> operands = operands_of(rewrite, context.editor());
    for (size_t i = 0; i < count; ++i) arguments[i] = argument_for(operands[i], rewrite.instruction, context.editor());
    context.replace_with_call(rewrite.instruction, rewrite.request, std::span(arguments).first(count));
    if (rewrite.is_shared) warn_if_callers_flush(rewrite, context);
    if (rewrite.is_step) ++context.report().counters[DIVSCALE_COUNTER_STEPS_MADE_EXACT];
  }
}

// Whether a pre-scale may have a native step after it that stays native.
bool may_leave_native_steps(const Plan& plan, Context& context) {
  const spirv::Module& module = context.module();
  bool has_scale = false;
  bool has_native_step = false;
  for (const spirv::Function& function : module.functions()) {
    if (context.callees().of(function.id).kind != Callee::Kind::Ordinary) continue;
    for (const Instruction instruction : function.instructions) {
      const Callee& callee = context.callees().of(instruction.opcode() == Op::OpFunctionCall ? instruction[3] : 0);
      has_scale |= callee.kind == Callee::Kind::Marker && callee.operation == Operation::Scale;
      if (!is_native_step(module, context.callees(), instruction) || context.editor().is_removed(instruction[2]))
        continue;
      const auto rewrite = std::partition_point(plan.rewrites.begin(), plan.rewrites.end(), [&](const Rewrite& other) {
        return other.instruction.data() < instruction.data();
      });
      has_native_step |= rewrite == plan.rewrites.end() || rewrite->instruction != instruction;
    }
  }
  return has_scale && has_native_step;
}

void report_findings(Plan& plan, Context& context) {
  context.report().counters[DIVSCALE_COUNTER_FUSED] += plan.fused;
  const auto is_earlier = [](const Note& a, const Note& b) { return a.instruction.data() < b.instruction.data(); };
  std::stable_sort(plan.unfused.begin(), plan.unfused.end(), is_earlier);
  for (const Note& note : plan.unfused) {
    context.add_finding(DIVSCALE_FINDING_UNFUSED, note.instruction, note.reason, note.remedy);
  }

  if (!plan.untraced.empty() && !may_leave_native_steps(plan, context)) {
    std::erase_if(plan.untraced, [](const Untraced& untraced) { return !untraced.passes_native_step; });
  }
  if (plan.untraced.empty()) return;
  std::stable_sort(plan.untraced.begin(), plan.untraced.end(),
                   [&](const Untraced& a, const Untraced& b) { return is_earlier(a.note, b.note); });
  for (const auto& [note, passes_native_step] : plan.untraced) {
    context.add_finding(DIVSCALE_FINDING_INEXACT, note.instruction, note.reason, note.remedy);
  }
  const size_t others = plan.untraced.size() - 1;
  context.report().say(DIVSCALE_SEVERITY_WARNING,
                       "the steps before div_fmas %" + std::to_string(plan.untraced.front().note.instruction[2]) +
                           (others != 0 ? " and " + std::to_string(others) + " more" : "") +
                           " cannot be traced to a pre-scale; native steps among them stay inexact");
}

}  // namespace

void carry_out(Plan& plan, Context& context) {
  spirv::Editor& editor = context.editor();
  for (const spirv::InstructionRange range : plan.removals) editor.remove(range);
  for (const Instruction instruction : plan.zeroed) {
    spirv::append(editor.section(spirv::Section::Globals), Op::OpConstantNull, {instruction[1], instruction[2]});
  }
  remove_spent_functions(std::move(plan.spent_calls), context);

  std::stable_sort(plan.rewrites.begin(), plan.rewrites.end(),
                   [](const Rewrite& a, const Rewrite& b) { return a.instruction.data() < b.instruction.data(); });
  rewrite_all(plan.rewrites, context);
  for (const Instruction pack : plan.bitcasts) {
    editor.replace(pack, std::array{4U << spv::WordCountShift | spirv::word(Op::OpBitcast), pack[1], pack[2], pack[5]});
    editor.drop_arithmetic_decorations(pack[2]);
  }
  report_findings(plan, context);
}

}  // namespace divscale::passes::fusion
