#include "passes/helpers.h"
#include "passes/native_operation.h"
#include "passes/passes.h"
#include "spirv/decorations.h"
#include "spirv/function_uses.h"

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
        uses_(count_function_uses(module_)) {}

  void run() {
    for (const Id marker : context_.callees().markers()) discard(*module_.function(marker));
    specialise_constant_divisors();
    for (const Id marker : context_.callees().markers()) {
      if (uses_of(marker) != 0) define(*module_.function(marker));
    }
    drop_spent_linkage();
  }

 private:
  size_t& uses_of(Id function) { return uses_[module_.index_of(*module_.function(function))]; }
  bool is_marker(Id function) const { return context_.callees().of(function).kind == Callee::Kind::Marker; }

  // Removes a placeholder, and the functions that only placeholders called.
  void discard(const Function& marker) {
    std::vector<const Function*> pending = {&marker};
    while (!pending.empty()) {
      const Function& function = *pending.back();
      pending.pop_back();
      context_.editor().remove(function);
      for (const spirv::Call call : function.calls) {
        if (--uses_of(call[3]) == 0 && !is_marker(call[3])) pending.push_back(module_.function(call[3]));
      }
    }
  }

  Request request_for(const Function& marker, const Function& caller) {
    const Callee& callee = context_.callees().of(marker.id);
    return {callee.operation, callee.width,
            callee.mode.bits != 0 ? callee.mode : context_.modes_in(caller, callee.width)};
  }

  Signature signature_of(const Function& marker) const {
    const Instruction type = module_.definition(marker.header()[4]);
    return {type[2], {type.from(3).begin(), type.from(3).end()}};
  }

  void specialise_constant_divisors() {
    for (const Function& caller : module_.functions()) {
      if (context_.editor().is_removed(caller.id)) continue;
      for (const spirv::Call call : caller.calls) {
        const Callee& callee = context_.callees().of(call[3]);
        if (!is_marker(call[3]) || callee.operation != recipes::Operation::Div) continue;
        const Function& marker = *module_.function(call[3]);
        const Signature signature = signature_of(marker);
        Request request = request_for(marker, caller);
        request.divisor = constant_divisor(module_, call[5], callee.width);
        if (!request.divisor || call[1] != signature.result) continue;
        const std::array<Argument, 2> arguments = {
            {{call[4], signature.parameters[0]}, {call[5], signature.parameters[1]}}};
        context_.replace_with_call(call, request, arguments);
        --uses_of(marker.id);
      }
    }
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
    context_.helpers().define(marker.id, request_for(marker, marker), signature_of(marker), place_for(marker));
    editor.set_name(marker.id, std::string(helper_prefix) + context_.callees().of(marker.id).name);
    if (const auto linkage = linkages_.find(marker.id); linkage != linkages_.end() && !linkage->second.is_import()) {
      spirv::append(editor.section(Section::Annotations), Op::OpDecorate, {marker.id}, linkage->second.from(2));
    }
  }

  // A module without an entry point needs the capability even when it links nothing.
  void drop_spent_linkage() {
    spirv::Editor& editor = context_.editor();
    const bool all_spent = std::all_of(linkages_.begin(), linkages_.end(), [&](const auto& linkage) {
      return linkage.second.is_import() && editor.is_removed(linkage.first);
    });
    if (!all_spent || module_.section(Section::EntryPoints).words().empty()) return;
    for (const Instruction capability : module_.section(Section::Capabilities)) {
      if (capability[1] == spirv::word(spv::Capability::Linkage)) editor.remove(capability);
    }
  }

  Context& context_;
  const spirv::Module& module_;
  std::unordered_map<Id, spirv::Decorate> linkages_;
  std::vector<size_t> uses_;  // by function
};

}  // namespace

MaybeFailure lower_markers(Context& context) {
  MarkerLowering(context).run();
  return {};
}

}  // namespace divscale::passes
