// A covered instruction stays if the facts show that it is clear of the subnormals, and else becomes a call. The
// helper's name says which operands are known to need no flushing, here the second:
//
//   %r = OpFMul %float %a %b   becomes   %r = OpFunctionCall %float %divscale.controlled_mul_f32_flush_normal2 %a %b
#include "facts/analysis.h"
#include "graph/function_graph.h"
#include "passes/device/choices.h"
#include "passes/float_controls/declarations.h"
#include "passes/float_controls/left_to_device.h"
#include "passes/helpers.h"
#include "passes/passes.h"
#include "spirv/decorations.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace float_controls {
namespace {

using namespace graph;

bool has_invariants(const Module& module) {
  bool found = false;
  for (const Instruction annotation : module.section(spirv::Section::Annotations)) {
    found |= annotation.as<spirv::Decorate>().is(spv::Decoration::Invariant) ||
             annotation.as<spirv::MemberDecorate>().is(spv::Decoration::Invariant);
  }
  return found;
}

class ControlsLowering {
 public:
  ControlsLowering(Context& context, const PerWidth<bool>& lowered)
      : context_(context),
        module_(context.module()),
        lowered_(lowered),
        relaxed_(decorated_with(module_, spv::Decoration::RelaxedPrecision)),
        with_own_rounding_(decorated_with(module_, spv::Decoration::FPRoundingMode)),
        uncontracted_(decorated_with(module_, spv::Decoration::NoContraction)),
        has_float16_(module_.has_capability(spv::Capability::Float16)),
        has_invariants_(has_invariants(module_)),
        left_(context) {}

  void lower() {
    for (const Instruction global : module_.section(spirv::Section::Globals)) {
      if (global.opcode() == Op::OpSpecConstantOp) left_.note(global, lowered_, "in a specialisation constant");
    }
    analyse();
    for (const spirv::Function& function : module_.functions()) {
      if (is_ordinary(function)) lower(function);
    }
    left_.warn();
  }

 private:
  bool is_ordinary(const spirv::Function& function) const {
    return context_.callees().of(function.id).kind == Callee::Kind::Ordinary;
  }

  bool has_mode(const spirv::Function& function, unsigned width) {
    return lowered_[width] && context_.modes_in(function, width).denorms != Denorm::Undeclared;
  }

  // Why a covered instruction cannot be given a helper. Empty if it can.
  std::string_view obstacle_to(Instruction instruction, unsigned width) const {
    if (relaxed_.contains(instruction.result())) return "with RelaxedPrecision";
    if (with_own_rounding_.contains(instruction.result())) return "with FPRoundingMode";
    // With only 16-bit storage, a shader cannot get at a half's bits.
    return width == 16 && !has_float16_ ? "without the Float16 capability" : "";
  }

  Variant wanted_for(const spirv::Function& function, Instruction instruction, Variant variant) {
    variant.modes = context_.modes_in(function, variant.width);
    // OpFmaKHR is fused, and a controlled helper for a cross-compiler could not be.
    const bool must_fuse = instruction.opcode() == spirv::op_fma && context_.options().for_cross_compiler;
    variant.method = must_fuse ? Method::Portable : Method::Controlled;
    return variant;
  }

  // Markers give no facts here. A second run could not see them once they have a body, and it must change nothing.
  std::optional<Variant> replacement_for(Instruction instruction, const Variant& decoded) {
    const spirv::Function& function = module_.function_around(instruction);
    if (instruction.as<spirv::Call>() || context_.callees().is_inlined(instruction) ||
        !has_mode(function, decoded.width) || !obstacle_to(instruction, decoded.width).empty())
      return std::nullopt;
    Variant variant = context_.choices().with_method(wanted_for(function, instruction, decoded));
    // While markers remain, this may be a division step that will be made to preserve, so assume no flushing.
    if (!context_.callees().markers().empty()) variant.modes.denorms = Denorm::Undeclared;
    return variant;
  }

  void analyse() {
    const Survey survey(module_, context_.callees());
    FunctionGraph functions(module_, survey, context_.callees());
    const Graph& graph = functions.graph();
    facts::Analysis analysis(graph, context_.callees(), [&](NodeIndex node, const Variant& decoded) {
      return replacement_for(graph.instruction(node), decoded);
    });
    functions.for_each([&](const spirv::Function& function) { return is_ordinary(function); },
                       [&](const spirv::Function& /*function*/, bool has_graph) {
                         std::vector<NodeIndex> covered;
                         for (NodeIndex node = 1; has_graph && node < graph.sites_end; ++node) {
                           const bool computes = graph[node].kind == Kind::Operation ||
                                                 graph[node].kind == Kind::Operator || graph[node].changes_sign();
                           if (computes && ops::own_operation(module_, graph.instruction(node)))
                             covered.push_back(node);
                         }
                         analysis.run(covered, sites_);
                       });
  }

  void lower(const spirv::Function& function) {
    PerWidth<bool> widths;
    for (const unsigned width : float_widths) widths[width] = has_mode(function, width);
    if (!widths[16] && !widths[32] && !widths[64]) return;
    for (const Instruction instruction : function.instructions) {
      if (instruction.as<spirv::Call>() || context_.callees().is_inlined(instruction)) continue;
      const std::optional<ops::Decoded> covered = ops::decode(module_, instruction);
      if (covered && !widths[covered->variant.width]) continue;
      const std::string_view obstacle = covered ? obstacle_to(instruction, covered->variant.width) : "";
      if (covered && relaxed_.contains(instruction.result()))
        ++context_.report().counters[DIVSCALE_COUNTER_RELAXED_PRECISION];
      if (covered && obstacle.empty()) {
        lower(instruction, wanted_for(function, instruction, covered->variant), covered->arguments);
      } else {
        left_.note(instruction, widths, obstacle);
      }
    }
  }

  void lower(Instruction instruction, const Variant& wanted, std::span<const Argument> arguments) {
    const facts::Operands& operands = sites_[instruction].operands;
    // A driver may contract a kept instruction, so an Invariant output could differ from a shader that needs a helper.
    if (!has_invariants_ && result_clear_of_subnormals(wanted.operation, softfloat::Format(wanted.width), operands)) {
      ++context_.report().counters[DIVSCALE_COUNTER_KNOWN_SAFE];
      return;
    }
    const Variant variant = context_.choices().for_site(instruction, wanted, operands);
    if (is_written_as(variant, instruction)) return keep_as_written(instruction, variant);
    context_.helpers().replace_with_call(instruction, variant, arguments);
    ++context_.report().counters[DIVSCALE_COUNTER_FLOAT_CONTROLS];
  }

  // Whether the instruction is the very code that was measured. Devices have other instructions for pairs of halves.
  bool is_written_as(const Variant& variant, Instruction instruction) const {
    return variant.method == Method::Native && variant.hidden == 0 && instruction.opcode() != spirv::op_fma &&
           (variant.width != 16 || shape_of(module_, instruction.type()).components == 1);
  }

  void keep_as_written(Instruction instruction, const Variant& variant) {
    context_.choices().note_use(variant);
    if (uncontracted_.contains(instruction.result())) return;
    spirv::append(context_.editor().section(spirv::Section::Annotations), Op::OpDecorate,
                  {instruction.result(), spirv::word(spv::Decoration::NoContraction)});
  }

  Context& context_;
  const Module& module_;
  PerWidth<bool> lowered_;
  std::unordered_map<Id, spirv::Decorate> relaxed_;
  std::unordered_map<Id, spirv::Decorate> with_own_rounding_;
  std::unordered_map<Id, spirv::Decorate> uncontracted_;
  bool has_float16_;
  bool has_invariants_;
  LeftToDevice left_;
  facts::Sites sites_;
};

}  // namespace
}  // namespace float_controls

MaybeFailure lower_float_controls(Context& context) {
  const PerWidth<bool> lowered = float_controls::widths_to_lower(context);
  if (lowered[16] || lowered[32] || lowered[64]) float_controls::ControlsLowering(context, lowered).lower();
  return float_controls::remove_declarations(context, lowered);
}

}  // namespace divscale::passes
