#include "graph/survey.h"
#include "passes/fusion/plan.h"

namespace divscale::passes::fusion {
namespace {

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
      if (!is_native_arithmetic(module, context.callees(), instruction) ||
          context.editor().is_removed(instruction.result()))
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
  context.report().say(DIVSCALE_DIAGNOSTIC_INEXACT,
                       start + " %" + std::to_string(notes.front().instruction.result()) + others + end);
}

}  // namespace

MaybeFailure report_findings(Plan& plan, Context& context) {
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
    const Denorms own = context.modes_in(context.module().function_around(note.instruction), width).denorms;
    if (!(Denorms(Denorm::Undeclared) | Denorm::Preserve).has(own)) unflushed.push_back(note);
  }
  report_inexact(unflushed, "subnormals are not flushed in", ", which a marker's result may depend on", context);

  if (!context.options().require_fused || plan.unfused.empty()) return {};
  const Note& first = plan.unfused.front();
  const size_t others = plan.unfused.size() - 1;
  return Failure{DIVSCALE_NOT_FUSED, "fusion is required, but div_fixup %" +
                                         std::to_string(first.instruction.result()) +
                                         (others != 0 ? " (and " + std::to_string(others) + " more)" : "") +
                                         " is not fused: " + first.reason};
}

}  // namespace divscale::passes::fusion
