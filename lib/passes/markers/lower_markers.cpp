#include "analysis/function_uses.h"
#include "passes/helpers.h"
#include "passes/markers/call_sites.h"
#include "passes/passes.h"
#include "spirv/decorations.h"

namespace divscale::passes {
namespace {

using spirv::Function;
using spirv::Id;
using spirv::Instruction;
using spirv::Op;
using spirv::Section;

class MarkerLowering {
 public:
  explicit MarkerLowering(Context& context)
      : context_(context),
        module_(context.module()),
        linkages_(decorated_with(module_, spv::Decoration::LinkageAttributes)),
        uses_(analysis::count_function_uses(module_)) {}

  void run() {
    for (const Id marker : context_.callees().markers()) discard(*module_.function(marker));
    for (const Function& caller : module_.functions()) {
      const auto calls_marker = [&](spirv::Call call) { return is_marker(call.callee()); };
      if (context_.editor().is_removed(caller.id) ||
          std::none_of(caller.calls.begin(), caller.calls.end(), calls_marker))
        continue;
      if (!call_sites_) call_sites_.emplace(context_);
      for (const Id marker : call_sites_->specialise(caller)) --uses_of(marker);
    }
    for (const Id marker : context_.callees().markers()) {
      if (uses_of(marker) != 0) define(*module_.function(marker));
    }
    drop_spent_linkage();
  }

 private:
  size_t& uses_of(Id function) { return uses_[module_.index_of(*module_.function(function))]; }
  bool is_marker(Id function) const { return context_.callees().of(function).is_marker(); }

  // Removes a placeholder, and the functions that only placeholders called.
  void discard(const Function& marker) {
    std::vector<const Function*> pending = {&marker};
    while (!pending.empty()) {
      const Function& function = *pending.back();
      pending.pop_back();
      context_.editor().remove(function);
      for (const spirv::Call call : function.calls) {
        if (--uses_of(call.callee()) == 0 && !is_marker(call.callee()))
          pending.push_back(module_.function(call.callee()));
      }
    }
  }

  Signature signature_of(const Function& marker) const {
    const spirv::FunctionType type = module_.type_of(marker);
    return {type.return_type(), {type.parameters().begin(), type.parameters().end()}};
  }

  // Imports must precede all bodies. Otherwise as early as before, since a non-semantic instruction may mention it.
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
    context_.helpers().define(marker.id, callee.variant(context_.modes_of(callee, marker)), signature_of(marker),
                              place_for(marker));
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
  std::optional<CallSites> call_sites_;
  std::vector<size_t> uses_;  // by function
};

}  // namespace

MaybeFailure lower_markers(Context& context) {
  MarkerLowering(context).run();
  return {};
}

}  // namespace divscale::passes
