#include "passes/fusion/plan.h"

#include <utility>

#include "passes/fusion/survey.h"
#include "spirv/function_uses.h"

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
    if (is_counted[call[2]] || !is_removable(call.callee())) continue;
    is_counted[call[2]] = true;
    const spirv::Function& function = *module.function(call.callee());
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
  const Id unit = rewrite.variant.width == 64 ? editor.declare_constant(Op::OpConstant, sum[1], {0, sign | 0x3ff00000})
                                              : editor.declare_constant(Op::OpConstant, sum[1], {sign | 0x3f800000});
  return {unit, sum[4], sum[3]};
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
    editor.insert_before(Instruction(call.data() + call.size()), after);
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
  spirv::append(words, instruction.opcode(), {instruction.type(), native}, instruction.from(3));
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

// Whether a pre-scale may have a native step after it that stays native.
bool may_leave_native_steps(const Plan& plan, Context& context) {
  const spirv::Module& module = context.module();
  bool has_scale = false;
  bool has_native_step = false;
  for (const spirv::Function& function : module.functions()) {
    if (context.callees().of(function.id).kind != Callee::Kind::Ordinary) continue;
    for (const Instruction instruction : function.instructions) {
      const Callee& callee = context.callees().of(instruction.as<spirv::Call>());
      has_scale |= callee.is_marker() && callee.operation == ops::div_scale;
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

void sort_by_place(std::vector<Note>& notes) {
  std::stable_sort(notes.begin(), notes.end(),
                   [](const Note& a, const Note& b) { return a.instruction.data() < b.instruction.data(); });
}

// Lists each place, and warns once of all: `start`, the first one's id, and `end`.
void report_inexact(std::vector<Note> notes, const std::string& start, const std::string& end, Context& context) {
  if (notes.empty()) return;
  sort_by_place(notes);
  notes.erase(std::unique(notes.begin(), notes.end(),
                          [](const Note& a, const Note& b) { return a.instruction == b.instruction; }),
              notes.end());
  for (const Note& note : notes)
    context.add_finding(DIVSCALE_FINDING_INEXACT, note.instruction, note.reason, note.remedy);
  const std::string others = notes.size() > 1 ? " and " + std::to_string(notes.size() - 1) + " more" : "";
  context.report().say(DIVSCALE_SEVERITY_WARNING,
                       start + " %" + std::to_string(notes.front().instruction.result()) + others + end);
}

void report_findings(Plan& plan, Context& context) {
  context.report().counters[DIVSCALE_COUNTER_FUSED] += plan.fused;
  sort_by_place(plan.unfused);
  for (const Note& note : plan.unfused) {
    context.add_finding(DIVSCALE_FINDING_UNFUSED, note.instruction, note.reason, note.remedy);
  }
  report_inexact(
      plan.altered, "the steps before div_fmas",
      " are not known to be exact, so quotients may be wrong; call the markers amd_rcp, amd_mul and amd_fma for them",
      context);

  std::vector<Note> untraced;
  const bool leaves_steps = !plan.untraced.empty() && may_leave_native_steps(plan, context);
  for (const auto& [note, passes_native_step] : plan.untraced) {
    if (leaves_steps || passes_native_step) untraced.push_back(note);
  }
  report_inexact(untraced, "the steps before div_fmas",
                 " cannot be traced to a pre-scale; native steps among them stay inexact", context);

  std::vector<Note> unflushed;
  for (const auto& [note, width] : plan.unflushed) {
    if (context.modes_in(context.module().function_around(note.instruction), width).denorms.has(Denorm::Flush))
      unflushed.push_back(note);
  }
  report_inexact(unflushed, "subnormals are not flushed in", ", which a marker's result may depend on", context);
}

}  // namespace

void carry_out(Plan& plan, Context& context) {
  spirv::Editor& editor = context.editor();
  for (const spirv::InstructionRange range : plan.removals) editor.remove(range);
  for (const Instruction instruction : plan.zeroed) {
    spirv::append(editor.section(spirv::Section::Globals), Op::OpConstantNull, {instruction[1], instruction[2]});
  }
  remove_spent_functions(std::move(plan.spent_calls), context);

  std::stable_sort(plan.rewrites.begin(), plan.rewrites.end(), [](const Rewrite& a, const Rewrite& b) {
    return std::pair(a.instruction.data(), a.is_conditional) < std::pair(b.instruction.data(), b.is_conditional);
  });
  rewrite_all(plan, context);
  for (const Instruction pack : plan.bitcasts) {
    editor.replace(pack, std::array{4U << spv::WordCountShift | spirv::word(Op::OpBitcast), pack[1], pack[2], pack[5]});
    editor.drop_arithmetic_decorations(pack[2]);
  }
  report_findings(plan, context);
}

}  // namespace divscale::passes::fusion
