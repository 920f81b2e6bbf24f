#include "passes/fusion/planner.h"

#include "passes/fusion/forwarding.h"

namespace divscale::passes::fusion {

Planner::Planner(Context& context, const Survey& survey, const FunctionGraph& functions, const FixupSet& disputed,
                 Plan& plan)
    : context_(context),
      survey_(survey),
      disputed_(disputed),
      graph_(functions.graph()),
      flow_(functions.flow()),
      removals_(graph_),
      plan_(plan) {}

// Whether the function has the end of a division, or an instruction that could lose a subnormal on its way to a marker.
// An uncalled function may be a translator's unused library code, so it counts only if it could hold a whole division.
bool Planner::has_work(const spirv::Function& function) const {
  const Summary& summary = survey_.summary(function);
  if (!summary.is_visible && summary.calls == 0 && !summary.markers[ops::div_scale.index]) return false;
  for (NodeIndex index = 1; index < graph_.sites_end; ++index) {
    const Node& node = graph_[index];
    if (node.is(ops::div_fixup) || node.is(ops::div_fmas)) return true;
    if (node.has(Node::Native) && (node.changes_sign() || node.kind == Kind::Copy)) return true;
  }
  return false;
}

FixupSet Planner::disputes() const {
  FixupSet both = changed_;
  std::erase_if(both, [&](uint32_t offset) { return !needed_.contains(offset); });
  return both;
}

void Planner::plan_function(const spirv::Function& function) {
  liveness_.reset();
  steps_.clear();
  if (!has_work(function)) return;
  demands_.find_all();
  const size_t first_rewrite = plan_.rewrites.size();
  fusions_.clear();
  std::vector<NodeIndex> fixups;
  for (const NodeIndex marker : graph_.markers) {
    if (graph_[marker].is(ops::div_fixup) && graph_[marker].width() != 16) fixups.push_back(marker);
  }
  for (const NodeIndex fixup : fixups) judge(function, fixup);

  const Liveness& liveness = liveness_.emplace(graph_, demands_, fixups, fusions_);
  if (!fusions_.empty()) removals_.plan(function, liveness, first_rewrite, plan_);

  std::vector<FmasStep> unfused;
  for (const NodeIndex node : graph_.markers) {
    if (graph_[node].is(ops::div_fmas) && liveness.is_live(node))
      unfused.push_back({node, demands_[node] ? demands_[node] : Demand::always()});
  }
  for (const FoundStep step : find_unfused_steps(graph_, flow_, unfused, plan_)) steps_.push_back(step);
  plan_exact_steps(graph_, flow_, survey_, liveness, demands_, steps_, plan_);
  round_steps_as_markers(first_rewrite);
}

// A native step stands for a guest instruction, so it takes the rounding mode of the function's div_fmas calls.
void Planner::round_steps_as_markers(size_t first_rewrite) {
  PerWidth<ops::Roundings> roundings;
  PerWidth<Instruction> last_fmas;
  for (const NodeIndex node : graph_.markers) {
    if (!graph_[node].is(ops::div_fmas)) continue;
    const Callee& fmas = context_.callees().of(graph_.instruction(node).as<spirv::Call>());
    roundings[fmas.width] = roundings[fmas.width] | fmas.mode.rounding;
    last_fmas[fmas.width] = graph_.site_instruction(node);
  }
  for (Rewrite& rewrite : std::span(plan_.rewrites).subspan(first_rewrite)) {
    const unsigned width = rewrite.variant.width;
    if (!rewrite.is_step || roundings[width].is_empty()) continue;
    rewrite.variant.modes.roundings = roundings[width].first();
    if (!roundings[width].is_mixed()) continue;
    plan_.altered.push_back({last_fmas[width],
                             "its function has native steps, and calls of div_fmas that round in different directions",
                             "call amd_rcp, amd_mul and amd_fma for the steps, with the suffix of their mode"});
  }
}

void Planner::give_up(const spirv::Function& function) {
  for (const spirv::Call call : function.calls) {
    const Callee& callee = context_.callees().of(call);
    if (callee.kind != Callee::Kind::Marker || callee.width == 16) continue;
    const Note note{call, "its function is past the limits of the analysis, or has a loop with two ways in",
                    "split the function, and structure its control flow"};
    if (callee.operation == ops::div_fmas) plan_.untraced.push_back({note});
    if (callee.operation != ops::div_fixup) continue;
    plan_.unfused.push_back(note);
    needed_.insert(context_.module().offset(call));
  }
}

void Planner::judge(const spirv::Function& function, NodeIndex fixup) {
  const Options& options = context_.options();
  if (options.scale_rules == recipes::ScaleRules::Manual) {
    return refuse(fixup, {"the manual's scale rules do not give the IEEE quotient", "use the hardware's scale rules"});
  }
  if (!options.fuse) return refuse(fixup, {"fusion is turned off", "leave out no-fuse"});

  const ModeSet modes = context_.modes_in(function, graph_[fixup].width());
  const Demand demand = demands_[fixup] ? demands_[fixup] : assumed_demand(fixup, modes);
  const LaneView lanes(graph_, flow_, fixup, demand);
  const Division division(lanes, context_.callees(), fixup, modes);
  Matcher matcher(division);
  if (!matcher.matches()) return refuse(fixup, matcher.explain());
  for (const NodeIndex step : matcher.steps()) steps_.push_back({step, false});
  if (fuse(division, demand, function)) return;
  refuse(fixup, {"the fixup is in a function that does more than forward to it, and not all its calls are divisions",
                 "call div_fixup from a function that returns its result and does nothing else"});
}

// For a fixup whose result is unused, any demand is valid. Assume the execution mask of its own quotient.
Demand Planner::assumed_demand(NodeIndex fixup, ModeSet modes) const {
  const NodeIndex quotient = LaneView(graph_, flow_, fixup, Demand::always()).bits(graph_.operand(fixup, 0), 0).node;
  if (graph_[quotient].kind != Kind::Select) return Demand::always();
  const Literal mask = graph_.literal(graph_.operand(quotient, 0));
  const LaneView outside(graph_, flow_, fixup, Demand::when(mask.negated()));
  const Division division(outside, context_.callees(), fixup, modes);
  return Demand::when(mask.negated(Matcher(division).matches()));
}

bool Planner::fuse(const Division& division, Demand demand, const spirv::Function& function) {
  const NodeIndex fixup = division.fixup();
  const Node& node = graph_[fixup];
  const auto call = graph_.instruction(fixup).as<spirv::Call>();
  Fusion fusion{fixup, {graph_.operand(fixup, 2), graph_.operand(fixup, 1)}, demand, true};
  Rewrite rewrite{call,
                  {ops::div, node.width(), context_.modes_of(division.callee(fixup), function),
                   division.d().constant(node.width())},
                  {call.argument(2), call.argument(1), 0}};
  rewrite.numerator = division.n().constant(node.width());
  if (graph_.is_inlined(fixup) && !move_to_call(graph_, survey_, fixup, fusion.operands, rewrite)) {
    if (disputed_.contains(node.offset)) return false;
    // All callers of the function share this rewrite, so it may assume nothing about any one of them.
    const spirv::Function& owner = context_.module().function_around(call);
    rewrite.variant.modes = context_.modes_of(division.callee(fixup), owner);
    rewrite.variant.constant.reset();
    fusion.replaces_site = false;
    changed_.insert(node.offset);
  }
  fusions_.push_back(fusion);
  plan_.rewrites.push_back(rewrite);
  ++plan_.fused;
  return true;
}

void Planner::refuse(NodeIndex fixup, Mismatch mismatch) {
  needed_.insert(graph_[fixup].offset);
  plan_.unfused.push_back({graph_.site_instruction(fixup), std::move(mismatch.reason), std::move(mismatch.remedy)});
}

}  // namespace divscale::passes::fusion
