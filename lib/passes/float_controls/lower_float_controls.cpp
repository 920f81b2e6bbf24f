// Walks each block once. A covered instruction stays if it is known to be safe, and else joins the current run; a run
// ends where something that cannot join needs one of its values.
#include "analysis/block_variables.h"
#include "analysis/purity.h"
#include "passes/float_controls/declarations.h"
#include "passes/float_controls/left_to_device.h"
#include "passes/float_controls/run_writer.h"
#include "passes/modes.h"
#include "passes/passes.h"
#include "spirv/decorations.h"
#include "spirv/types.h"

namespace divscale::passes {
namespace float_controls {
namespace {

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
        has_float16_(module_.has_capability(spv::Capability::Float16)),
        has_invariants_(has_invariants(module_)),
        left_(context),
        variables_(module_, context.callees()),
        writer_(context) {}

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
    for (const Instruction instruction : function.instructions) {
      if (run_.is_full()) end_run();
      visit(instruction);
    }
    end_run();
    known_.clear();
  }

  void visit(Instruction instruction) {
    if (const std::optional<Place> place = variables_.accessed_by(instruction)) {
      const auto access = instruction.as<spirv::Access>();
      return access.is_load() ? visit_load(access, *place) : visit_store(access, *place);
    }
    std::optional<ops::Decoded> covered = ops::decode(module_, instruction);
    // A controlled helper could not keep OpFmaKHR's promise to be fused.
    if (!covered || instruction.opcode() == spirv::op_fma) {
      left_.note(instruction, has_mode_);
    } else if (has_mode_[covered->variant.width] && !must_leave(instruction, covered->variant.width)) {
      covered->variant.modes = modes_[covered->variant.width];
      covered->variant.form = ops::Form::Controlled;
      return visit_covered(instruction, *covered);
    }
    visit_other(instruction, covered.has_value());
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

  void visit_covered(Instruction instruction, const ops::Decoded& covered) {
    const Variant& variant = covered.variant;
    const std::vector<Outside> operands = operands_of(instruction);
    // What stays may be contracted, and in another shader with the same Invariant output it may be part of a run.
    if (!has_invariants_ && !reads_run(instruction)) {
      if (const auto safe = bound_of_native(variant.operation, softfloat::Format(variant.width), bounds_of(operands))) {
        ++context_.report().counters[DIVSCALE_COUNTER_KNOWN_SAFE];
        return learn(instruction.result(), *safe);
      }
    }
    // Fusion must still find each native step of a division, and so must a later step that makes it exact.
    if (context_.callees().markers().empty() && !will_be_exact(variant.operation) && can_join(instruction, true)) {
      return run_.add_covered(instruction, covered, operands);
    }
    if (reads_run(instruction)) end_run();
    replace(instruction, covered);
  }

  void visit_other(Instruction instruction, bool is_covered) {
    const auto call = instruction.as<spirv::Call>();
    if (instruction.opcode() == Op::OpLabel || (call && !context_.callees().of(call).is_emitted())) {
      end_run();
      return variables_.forget();
    }
    const bool is_move = !is_covered && is_pure(module_, instruction);
    if (reads_run(instruction)) {
      if (is_move && can_join(instruction, false))
        return run_.add_other(module_, instruction, operands_of(instruction));
      end_run();
    }
    if (is_move) learn(instruction.result(), bound_of_move(module_, instruction, bounds_of(operands_of(instruction))));
    if (call) learn_from_helper(call);
  }

  // A load stays where it is, unless the store that it would read has been put off to the end of the run.
  void visit_load(spirv::Access load, const Place& place) {
    const std::optional<BlockVariables::Content> content = variables_.content(place);
    if (run_.stores_to(place.variable) && (content || place.part != Place::Part::Element)) {
      if (content && is_plain(load.result()) && is_plain(content->value) && writer_.can_move(load.result(), false)) {
        return run_.add_load(load, outside(content->value),
                             content->is_component ? std::optional(place.element) : std::nullopt);
      }
      end_run();
    }
    if (content) {
      const Outside source = outside(content->value);
      known_[load.result()] = {module_.type_of(source.id) == load.type() ? source.id : load.result(), source.bound};
    }
    variables_.record_load(place, load.result());
  }

  void visit_store(spirv::Access store, const Place& place) {
    if (reads_run(store) || run_.stores_to(place.variable)) {
      const bool is_traceable = place.part == Place::Part::Element ||
                                (place.part == Place::Part::Whole && variables_.is_vector_or_scalar(place.variable));
      if (is_traceable) {
        run_.add_store(store, place.variable);
      } else {
        end_run();
      }
    }
    variables_.record_store(place, store.value());
  }

  // Knows at least as much of a helper's result as of the instruction that it replaced, so a second run changes
  // nothing.
  void learn_from_helper(spirv::Call call) {
    const Callee& callee = context_.callees().of(call);
    const std::vector<Bound> bounds = bounds_of(operands_of(call));
    if (callee.width == 0 || bounds.size() != callee.operation->arity()) return;
    const softfloat::Format format(callee.width);
    // The bound of a marker's integer carrier may be that of floats of another width.
    const auto is_float = [&](Id id) {
      return shape_of(module_, module_.type_of(id)).kind == spirv::Shape::Kind::Float;
    };
    if (!is_float(call.result())) return;
    const std::optional<Bound> safe = std::all_of(call.arguments().begin(), call.arguments().end(), is_float)
                                          ? bound_of_native(callee.operation, format, bounds)
                                          : std::nullopt;
    learn(call.result(), safe ? *safe : bound_of_helper(callee.suffix, callee.operation, callee.width));
  }

  // A run of one operation is better off with that operation's own test, which is tighter.
  void end_run() {
    const auto is_native = [](const Run::Value& value) { return value.kind == Run::Value::Kind::Native; };
    const bool is_worthwhile = std::count_if(run_.values().begin(), run_.values().end(), is_native) > 1;
    if (is_worthwhile) writer_.outline(run_);
    for (const Run::Value& value : run_.values()) {
      if (value.covered && !is_worthwhile) replace(value.instruction, *value.covered);
      if (!value.covered || !is_worthwhile) continue;
      ++context_.report().counters[DIVSCALE_COUNTER_FLOAT_CONTROLS];
      if (is_native(value) && !value.added_guards) ++context_.report().counters[DIVSCALE_COUNTER_KNOWN_SAFE];
    }
    run_ = {};
  }

  void replace(Instruction instruction, const ops::Decoded& covered) {
    const Variant& variant = covered.variant;
    context_.replace_with_call(instruction, variant, covered.arguments);
    ++context_.report().counters[DIVSCALE_COUNTER_FLOAT_CONTROLS];
    learn(instruction.result(), bound_of_helper(variant.modes.denorms, variant.operation, variant.width));
  }

  // While there are markers, a helper that flushes may yet be found to be a division's step, and be made to preserve.
  Bound bound_of_helper(Denorms denorms, ops::Operation operation, unsigned width) const {
    return bound_under(context_.callees().markers().empty() ? denorms : Denorms(), operation, softfloat::Format(width));
  }

  bool will_be_exact(ops::Operation operation) const {
    const std::vector<divscale_step>& steps = context_.options().steps;
    const std::optional<divscale_step> step = operation->native.exact_step;
    return step && std::find(steps.begin(), steps.end(), *step) != steps.end();
  }

  // Whether a value may cross a call. Halves stay out of runs: they have too few exponents for any guard to be rare.
  bool is_plain(Id value) const {
    const spirv::Shape shape = shape_of(module_, module_.type_of(value));
    const bool is_number = shape.kind != spirv::Shape::Kind::Other && (shape.width == 32 || shape.width == 64);
    return !shape.is_pointer && (is_number || shape.kind == spirv::Shape::Kind::Bool);
  }

  bool can_join(Instruction instruction, bool is_covered) const {
    constexpr size_t most_operands = 16;
    const std::span<const Id> operands = id_operands(instruction);
    return writer_.can_move(instruction.result(), is_covered) && is_plain(instruction.result()) &&
           operands.size() <= most_operands &&
           std::all_of(operands.begin(), operands.end(), [&](Id id) { return is_plain(id); });
  }

  bool reads_run(Instruction instruction) const {
    const std::span<const Id> operands = id_operands(instruction);
    return std::any_of(operands.begin(), operands.end(), [&](Id id) { return run_.computes(id); });
  }

  void learn(Id id, const Bound& bound) {
    if (bound.is_known()) known_[id] = {id, bound};
  }

  Outside outside(Id id) const {
    const auto found = known_.find(id);
    return found != known_.end() ? found->second : Outside{id, bound_of_global(module_, id)};
  }

  std::vector<Outside> operands_of(Instruction instruction) const {
    std::vector<Outside> operands;
    for (const Id id : id_operands(instruction)) operands.push_back(outside(id));
    return operands;
  }

  static std::vector<Bound> bounds_of(const std::vector<Outside>& operands) {
    std::vector<Bound> bounds(operands.size());
    std::transform(operands.begin(), operands.end(), bounds.begin(), [](const Outside& value) { return value.bound; });
    return bounds;
  }

  Context& context_;
  const Module& module_;
  PerWidth<bool> lowered_;
  std::unordered_map<Id, spirv::Decorate> relaxed_;
  std::unordered_map<Id, spirv::Decorate> with_own_rounding_;
  bool has_float16_;
  bool has_invariants_;
  LeftToDevice left_;
  BlockVariables variables_;
  RunWriter writer_;

  // Of the current function.
  PerWidth<ModeSet> modes_;
  PerWidth<bool> has_mode_;
  std::map<Id, Outside> known_;  // a load stands for the value that it reads
  Run run_;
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
