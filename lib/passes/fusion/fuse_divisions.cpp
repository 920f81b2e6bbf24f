#include "passes/fusion/planner.h"
#include "passes/passes.h"

namespace divscale::passes {
namespace {

// Whether the module has a marker of a division, or an instruction that could lose a subnormal on its way to another.
bool has_work(const Context& context) {
  const spirv::Module& module = context.module();
  const ops::OperationSet wanted = ops::set_of({ops::div_scale, ops::div_fmas, ops::div_fixup, ops::negate, ops::abs});
  const auto is_wanted = [&](spirv::Instruction instruction) {
    const Callee& callee = context.callees().of(instruction.as<spirv::Call>());
    const auto operation = callee.width != 0 ? callee.operation : ops::native_operation(module, instruction);
    const GLSLstd450 extended = module.glsl_instruction(instruction);
    return (operation && wanted[operation->index]) || extended == GLSLstd450PackDouble2x32 ||
           extended == GLSLstd450UnpackDouble2x32;
  };
  // NOLINTNEXTLINE(readability-use-anyofallof): the range has no standard iterator
  for (const spirv::Instruction instruction : module.section(spirv::Section::Functions)) {
    if (is_wanted(instruction)) return true;
  }
  return false;
}

// Which fixups match does not depend on which are fused, so a second plan has no disputes.
fusion::Plan make_plan(Context& context) {
  // A function that may hold a whole sequence is fused once, in itself.
  const analysis::Focus focus{ops::set_of({ops::div_scale, ops::div_fixup}), ops::set_of({ops::div_fixup})};
  const analysis::Survey survey(context.module(), context.callees(), focus);
  fusion::FixupSet disputed;
  {
    fusion::Planner planner(context, survey, disputed);
    fusion::Plan plan = planner.plan();
    disputed = planner.disputes();
    if (disputed.empty()) return plan;
  }
  return fusion::Planner(context, survey, disputed).plan();
}

}  // namespace

MaybeFailure fuse_divisions(Context& context) {
  if (context.callees().markers().empty() || !has_work(context)) return {};
  fusion::Plan plan = make_plan(context);
  fusion::carry_out(plan, context);
  fusion::report_findings(plan, context);
  if (!context.options().require_fused || plan.unfused.empty()) return {};

  const fusion::Note& first = plan.unfused.front();
  const size_t others = plan.unfused.size() - 1;
  return Failure{DIVSCALE_NOT_FUSED, "fusion is required, but div_fixup %" +
                                         std::to_string(first.instruction.result()) +
                                         (others != 0 ? " (and " + std::to_string(others) + " more)" : "") +
                                         " is not fused: " + first.reason};
}

}  // namespace divscale::passes
