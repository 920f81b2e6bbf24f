// --lower-div-scale. One graph of each function serves both fusion and the facts; all edits follow.
#include "facts/nan_uses.h"
#include "passes/device/choices.h"
#include "passes/fusion/planner.h"
#include "passes/helpers.h"
#include "passes/markers/call_sites.h"
#include "passes/markers/exact_sites.h"
#include "passes/passes.h"
#include "spirv/decorations.h"

namespace divscale::passes {
namespace {

using spirv::Function;
using spirv::Id;
using spirv::Instruction;
using spirv::Op;
using spirv::Section;

struct Analysed {
  fusion::Plan plan;
  facts::Sites sites;
  fusion::FixupSet disputes;
  std::unordered_set<Id> steps;  // of divisions, which stay exact under --fast

  // Where a div_fmas could not be traced to its pre-scale, any arithmetic may be a step.
  bool may_be_lost_step(ops::Operation operation) const {
    const bool is_arithmetic = operation->has(ops::Arithmetic) || operation->yields == ops::Yields::Sum;
    return is_arithmetic && !(plan.untraced.empty() && plan.altered.empty());
  }

  // Says how far --fast applies to a call.
  void apply_fast(const Context& context, const ExactSites& exact_sites, spirv::Call call, Variant& variant) const {
    variant.must_be_portable = exact_sites.has(call);
    variant.may_be_fast = context.options().fast && !variant.must_be_portable && !steps.contains(call.result()) &&
                          !may_be_lost_step(variant.operation);
  }
};

Analysed analyse(Context& context, const graph::Survey& survey, const ExactSites& exact_sites,
                 const fusion::FixupSet& disputed) {
  const spirv::Module& module = context.module();
  Analysed found;
  graph::FunctionGraph functions(module, survey, context.callees());
  const graph::Graph& graph = functions.graph();
  fusion::Planner planner(context, survey, functions, disputed, found.plan);
  facts::Analysis analysis(graph, context.callees(), [&](graph::NodeIndex node, Variant variant) {
    const auto call = graph.instruction(node).as<spirv::Call>();
    if (!call) return std::optional<Variant>();
    variant.modes = context.modes_of(context.callees().of(call), module.function_around(call));
    found.apply_fast(context, exact_sites, call, variant);
    if (planner.is_fused(node)) variant.operation = ops::div;
    return std::optional(context.choices().with_method(variant));
  });

  const auto has_markers = [&](const Function& function) {
    return survey.summary(function).reaches_marker && context.callees().of(function.id).kind == Callee::Kind::Ordinary;
  };
  functions.for_each(has_markers, [&](const Function& function, bool has_graph) {
    if (!has_graph) return planner.give_up(function);
    planner.plan_function(function);
    for (const fusion::FoundStep step : planner.steps()) {
      if (context.options().fast && planner.is_live(step.node))
        found.steps.insert(graph.instruction(step.node).result());
    }
    std::vector<graph::NodeIndex> calls = graph.markers;
    std::erase_if(calls, [&](graph::NodeIndex node) { return !planner.is_live(node) || planner.is_fused(node); });
    const Options& options = context.options();
    const bool mends_nans = options.claims.any() && !options.any_nan && !options.fast;
    analysis.run(calls, found.sites,
                 mends_nans ? facts::find_seen_nans(graph, context.callees()) : std::vector<bool>());
  });
  found.disputes = planner.disputes();
  return found;
}

class MarkerLowering {
 public:
  explicit MarkerLowering(Context& context)
      : context_(context),
        module_(context.module()),
        linkages_(decorated_with(module_, spv::Decoration::LinkageAttributes)) {}

  MaybeFailure run() {
    const graph::Survey survey(module_, context_.callees());
    const ExactSites exact_sites(context_);
    Analysed analysed = analyse(context_, survey, exact_sites, {});
    // Which fixups match does not depend on which are fused, so a second plan has no disputes.
    if (!analysed.disputes.empty()) analysed = analyse(context_, survey, exact_sites, analysed.disputes);
    for (fusion::Rewrite& rewrite : analysed.plan.rewrites)
      rewrite.variant.must_be_portable = exact_sites.reaches(rewrite.instruction);

    SpentCalls spent(context_, survey);
    for (const Id marker : context_.callees().markers()) spent.remove(*module_.function(marker));
    carry_out(analysed.plan, spent, context_);
    if (MaybeFailure failure = report_findings(analysed.plan, context_)) return failure;
    for (const Function& caller : module_.functions()) {
      for (const spirv::Call call : caller.calls) {
        if (context_.callees().of(call).is_marker() && !spent.is_spent(call) &&
            specialise_call(context_, call, wanted_at(caller, call, analysed, exact_sites), analysed.sites[call]))
          spent.spend(call);
      }
    }
    for (const Id marker : context_.callees().markers()) {
      if (spent.is_used(*module_.function(marker))) define(*module_.function(marker));
    }
    drop_spent_linkage();
    return {};
  }

 private:
  Variant wanted_at(const Function& caller, spirv::Call call, const Analysed& analysed, const ExactSites& exact_sites) {
    const Callee& marker = context_.callees().of(call);
    Variant wanted = marker.variant(context_.modes_of(marker, caller));
    analysed.apply_fast(context_, exact_sites, call, wanted);
    if (context_.options().fast && analysed.may_be_lost_step(marker.operation)) {
      context_.choices().account().add_gap("sums and products beside a div_fmas whose steps cannot be traced",
                                           "keep each division within one function and one round of a loop");
    }
    return wanted;
  }

  Signature signature_of(const Function& marker) const {
    const spirv::FunctionType type = module_.type_of(marker);
    return {type.return_type(), {type.parameters().begin(), type.parameters().end()}};
  }

  // A former import goes after all imports. A placeholder keeps its place, as a non-semantic instruction may name it.
  Instruction place_for(const Function& marker) const {
    const std::vector<Function>& functions = module_.functions();
    const auto first_body =
        std::partition_point(functions.begin(), functions.end(), [](const Function& other) { return !other.has_body; });
    if (marker.has_body) return *marker.lines.begin();
    return first_body != functions.end() ? *first_body->lines.begin() : Instruction();
  }

  // The new definition keeps the id, so no call changes.
  void define(const Function& marker) {
    spirv::Editor& editor = context_.editor();
    const Callee& callee = context_.callees().of(marker.id);
    const Variant variant = context_.choices().with_method(callee.variant(context_.modes_of(callee, marker)));
    context_.helpers().define(marker.id, selection::suited_to(variant, {}), signature_of(marker), place_for(marker));
    editor.set_name(marker.id, std::string(ops::helper_prefix) + marker_name(callee));
    if (const auto linkage = linkages_.find(marker.id); linkage != linkages_.end() && !linkage->second.is_import()) {
      spirv::append(editor.section(Section::Annotations), Op::OpDecorate, {marker.id},
                    linkage->second.operands().subspan(1));
    }
  }

  // A module without an entry point needs the capability even when it links nothing.
  void drop_spent_linkage() {
    spirv::Editor& editor = context_.editor();
    const bool all_spent = std::all_of(linkages_.begin(), linkages_.end(), [&](const auto& linkage) {
      return linkage.second.is_import() && editor.is_removed(linkage.first);
    });
    if (!all_spent || module_.section(Section::EntryPoints).words().empty()) return;
    for (const spirv::Capability capability : module_.section(Section::Capabilities).only<spirv::Capability>()) {
      if (capability.is(spv::Capability::Linkage)) editor.remove(capability);
    }
  }

  Context& context_;
  const spirv::Module& module_;
  std::unordered_map<Id, spirv::Decorate> linkages_;
};

}  // namespace

MaybeFailure lower_markers(Context& context) { return MarkerLowering(context).run(); }

}  // namespace divscale::passes
