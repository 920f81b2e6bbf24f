#include "analysis/constants.h"
#include "analysis/function_uses.h"
#include "passes/folding.h"
#include "passes/helpers.h"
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
      use_constants(caller);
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

  Variant variant_for(const Function& marker, const Function& caller) {
    const Callee& callee = context_.callees().of(marker.id);
    return {callee.operation, callee.width, context_.modes_in(caller, callee.width).with(callee.suffix)};
  }

  Signature signature_of(const Function& marker) const {
    const spirv::FunctionType type = module_.type_of(marker);
    return {type.return_type(), {type.parameters().begin(), type.parameters().end()}};
  }

  void use_constants(const Function& caller) {
    if (!constants_) constants_.emplace(module_, context_.callees());
    for (const Instruction instruction : caller.instructions) {
      constants_->visit(instruction);
      const auto call = instruction.as<spirv::Call>();
      if (!is_marker(call.callee())) continue;
      const Function& marker = *module_.function(call.callee());
      if (call.type() != module_.type_of(marker).return_type()) continue;
      const Variant variant = variant_for(marker, caller);
      if (fold_call(call, variant) || specialise_call(call, variant, marker)) --uses_of(marker.id);
    }
  }

  //   %r = OpFunctionCall %float %amd_rcp_f32 %float_4   becomes   %r = OpConstant %float 0.25
  bool fold_call(spirv::Call call, const Variant& variant) {
    std::array<uint64_t, ops::most_operands> operands{};
    for (size_t i = 0; i < variant.operation->arity(); ++i) {
      const std::optional<uint64_t> bits = constants_->bits_of(call.argument(i));
      if (!bits) return false;
      operands[i] = *bits;
    }
    const std::optional<uint64_t> result = fold(context_, call, variant, operands);
    if (result) constants_->learn(call.result(), *result);
    return result.has_value();
  }

  // A constant divisor gets a helper of its own.
  bool specialise_call(spirv::Call call, Variant variant, const Function& marker) {
    if (variant.operation->gains_from == nullptr) return false;
    variant.constant =
        analysis::constant_operand(module_, call.argument(variant.operation->arity() - 1), variant.width);
    if (!variant.constant) return false;
    std::vector<Argument> arguments;
    for (const Id type : module_.type_of(marker).parameters())
      arguments.push_back({call.argument(arguments.size()), type});
    context_.replace_with_call(call, variant, arguments);
    return true;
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
    context_.helpers().define(marker.id, variant_for(marker, marker), signature_of(marker), place_for(marker));
    editor.set_name(marker.id, std::string(ops::helper_prefix) + marker_name(context_.callees().of(marker.id)));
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
  std::optional<analysis::Constants> constants_;
  std::vector<size_t> uses_;  // by function
};

}  // namespace

MaybeFailure lower_markers(Context& context) {
  MarkerLowering(context).run();
  return {};
}

}  // namespace divscale::passes
