// Walks each function once. A covered instruction stays if it is known to be safe, and else becomes a call. The
// helper's name says which operands are known to need no flushing, here the second:
//
//   %r = OpFMul %float %a %b   becomes   %r = OpFunctionCall %float %divscale.controlled_mul_f32_flush_normal2 %a %b
#include "analysis/value_bounds.h"
#include "passes/float_controls/declarations.h"
#include "passes/float_controls/left_to_device.h"
#include "passes/modes.h"
#include "passes/passes.h"
#include "spirv/decorations.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace float_controls {
namespace {

using namespace analysis;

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
        left_(context),
        places_(module_, context.callees()) {}

  void lower() {
    for (const Instruction global : module_.section(spirv::Section::Globals)) {
      if (global.opcode() == Op::OpSpecConstantOp) left_.note(global, lowered_, "in a specialisation constant");
    }
    for (const spirv::Function& function : module_.functions()) {
      if (context_.callees().of(function.id).kind == Callee::Kind::Ordinary) lower(function);
    }
    left_.warn();
  }

 private:
  void lower(const spirv::Function& function) {
    for (const unsigned width : float_widths) {
      modes_[width] = context_.modes_in(function, width);
      has_mode_[width] = lowered_[width] && modes_[width].denorms != Denorm::Undeclared;
    }
    if (!has_mode_[16] && !has_mode_[32] && !has_mode_[64]) return;
    ValueBounds bounds(module_, context_.callees(), places_, function);
    for (const Instruction instruction : function.instructions) {
      bounds.visit(instruction);
      bounds.learn(instruction.result(), lower(instruction, bounds));
    }
  }

  // Returns the bound of the result, if it is arithmetic.
  Bound lower(Instruction instruction, const ValueBounds& bounds) {
    if (const auto call = instruction.as<spirv::Call>()) return bound_of_call(call, bounds);
    if (context_.callees().is_inlined(instruction)) return {};
    const std::optional<ops::Decoded> covered = ops::decode(module_, instruction);
    if (!covered) {
      left_.note(instruction, has_mode_);
      return {};
    }
    if (!has_mode_[covered->variant.width] || must_leave(instruction, covered->variant.width)) return {};
    return lower_covered(instruction, *covered, bounds.of_operands(instruction));
  }

  bool must_leave(Instruction instruction, unsigned width) {
    std::string_view circumstance;
    if (relaxed_.contains(instruction.result())) {
      ++context_.report().counters[DIVSCALE_COUNTER_RELAXED_PRECISION];
      circumstance = "with RelaxedPrecision";
    } else if (with_own_rounding_.contains(instruction.result())) {
      circumstance = "with FPRoundingMode";
    } else if (width == 16 && !has_float16_) {
      // 16-bit storage alone allows no way to a half's bits.
      circumstance = "without the Float16 capability";
    }
    if (!circumstance.empty()) left_.note(instruction, has_mode_, circumstance);
    return !circumstance.empty();
  }

  Bound lower_covered(Instruction instruction, const ops::Decoded& covered, const std::vector<Bound>& operands) {
    Variant variant = covered.variant;
    const softfloat::Format format(variant.width);
    // What stays may be contracted, and another shader with the same Invariant output may need a helper for it.
    if (const auto safe = bound_of_native(variant.operation, format, operands); safe && !has_invariants_) {
      ++context_.report().counters[DIVSCALE_COUNTER_KNOWN_SAFE];
      return *safe;
    }
    variant.modes = modes_[variant.width];
    for (size_t i = 0; i < operands.size(); ++i) {
      const bool is_float = variant.operation->operands[i].carrier == ops::Carrier::Float;
      variant.known[i].is_flushed = is_float && is_no_subnormal(operands[i], format);
    }
    const std::optional<Variant> measured = measured_form(instruction, variant);
    if (measured && is_written_as(*measured, instruction)) {
      keep_as_written(instruction, variant.operation);
    } else {
      // OpFmaKHR is fused, and a helper for a cross-compiler could not be.
      const bool must_fuse = instruction.opcode() == spirv::op_fma && context_.options().for_cross_compiler;
      variant.form = must_fuse ? ops::Form::Exact : ops::Form::Controlled;
      context_.replace_with_call(instruction, measured.value_or(variant), covered.arguments);
      ++context_.report().counters[DIVSCALE_COUNTER_FLOAT_CONTROLS];
    }
    return bound_of_helper(variant.modes.denorms, variant.operation, variant.width);
  }

  // The exact operation follows the mode too. The dearer candidates are no cheaper than a controlled helper.
  std::optional<Variant> measured_form(Instruction instruction, Variant variant) {
    if (!context_.options().profile) return std::nullopt;
    variant.any_nan = true;
    variant.modes.switches.ieee = false;
    ops::Candidate bound = ops::Candidate::Trusting;
    if (variant.operation == ops::compare) {
      // The marker is measured with every relation, but has one operand more: so the instruction, or nothing.
      variant.operation = ops::cmp;
      variant.detail = 0;
      bound = ops::Candidate::Flushed;
    }
    variant = context_.suited_to(instruction, variant, bound);
    return variant.candidate != ops::Candidate::Portable ? std::optional(variant) : std::nullopt;
  }

  // Whether the instruction is the very one that was measured. Devices have others for pairs of halves.
  bool is_written_as(const Variant& measured, Instruction instruction) const {
    if (measured.operation == ops::cmp) return true;
    const GLSLstd450 extended = module_.glsl_instruction(instruction);
    return measured.candidate == ops::Candidate::Native && measured.operation->cheaper.is_instruction &&
           extended != GLSLstd450FMin && extended != GLSLstd450FMax && instruction.opcode() != spirv::op_fma &&
           (measured.width != 16 || shape_of(module_, instruction.type()).components == 1);
  }

  void keep_as_written(Instruction instruction, ops::Operation operation) {
    if (!operation->has(ops::SumOrProduct) || uncontracted_.contains(instruction.result())) return;
    spirv::append(context_.editor().section(spirv::Section::Annotations), Op::OpDecorate,
                  {instruction.result(), spirv::word(spv::Decoration::NoContraction)});
  }

  // Knows at least as much of a helper's result as of the instruction that it replaced, so a second run changes
  // nothing. For the same reason it knows nothing of a marker's, which loses its name once it has a body.
  Bound bound_of_call(spirv::Call call, const ValueBounds& bounds) const {
    const Callee& callee = context_.callees().of(call);
    if (callee.is_marker()) return {};
    // The bound of an integer carrier may be that of floats of another width.
    const auto is_float = [&](Id id) {
      return shape_of(module_, module_.type_of(id)).kind == spirv::Shape::Kind::Float;
    };
    if (callee.width == 0 || call.arguments().size() != callee.operation->arity() || !is_float(call.result()))
      return {};
    const std::optional<Bound> safe =
        std::all_of(call.arguments().begin(), call.arguments().end(), is_float)
            ? bound_of_native(callee.operation, softfloat::Format(callee.width), bounds.of_operands(call))
            : std::nullopt;
    return safe ? *safe : bound_of_helper(callee.mode.denorm, callee.operation, callee.width);
  }

  // While there are markers, a helper that flushes may yet be found to be a division's step, and be made to preserve.
  Bound bound_of_helper(Denorms denorms, ops::Operation operation, unsigned width) const {
    return bound_under(context_.callees().markers().empty() ? denorms : Denorms(), operation, softfloat::Format(width));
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
  Places places_;

  // Of the current function.
  PerWidth<ModeSet> modes_;
  PerWidth<bool> has_mode_;
};

}  // namespace
}  // namespace float_controls

MaybeFailure lower_float_controls(Context& context) {
  const PerWidth<bool> lowered = float_controls::widths_to_lower(context);
  if (lowered[16] || lowered[32] || lowered[64]) float_controls::ControlsLowering(context, lowered).lower();
  float_controls::remove_declarations(context, lowered);
  return {};
}

}  // namespace divscale::passes
