#include "passes/fusion/exact_steps.h"

#include "passes/fusion/forwarding.h"
#include "passes/fusion/lane_view.h"
#include "spirv/types.h"

namespace divscale::passes::fusion {
namespace {

bool is_arithmetic(const Node& node) {
  return node.is_sum() || (node.kind == Kind::Step && node.operation() >= Operation::Rcp);
}

// Also the kinds that are never taken for a step, such as those on vectors.
bool is_float_arithmetic(const spirv::Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  const bool computes = (opcode >= Op::OpFAdd && opcode <= Op::OpDot) || opcode == spirv::op_fma ||
                        module.glsl_instruction(instruction) != GLSLstd450Bad;
  return computes && shape_of(module, instruction.type()).kind == spirv::Shape::Kind::Float;
}

// Whether a node's result is made of bits of its operands.
bool is_move(const Node& node) {
  switch (node.kind) {
    case Kind::Overwritten:
    case Kind::Copy:
    case Kind::Load:
    case Kind::Store:
    case Kind::Extract:
    case Kind::Insert:
    case Kind::ExtractDynamic:
    case Kind::Select:
    case Kind::Phi:
    case Kind::Negate:
    case Kind::Abs: return true;
    default: {
      const Op opcode = node.opcode();
      return (opcode >= Op::OpShiftRightLogical && opcode <= Op::OpBitFieldUExtract) || opcode == Op::OpUConvert ||
             opcode == Op::OpSelect || opcode == Op::OpIAdd || opcode == Op::OpISub;
    }
  }
}

class ExactSteps {
 public:
  ExactSteps(const Graph& graph, const Survey& survey, const Liveness& liveness, Demands& demands, Plan& plan)
      : graph_(graph), survey_(survey), liveness_(liveness), demands_(demands), plan_(plan) {}

  void run(std::span<const FmasStep> fmas_steps) {
    bool has_arithmetic = false;
    bool has_signs = false;
    bool has_packing = false;
    for (NodeIndex index = 1; index < graph_.sites_end; ++index) {
      if (!graph_[index].has(Node::Native) || !liveness_.is_live(index)) continue;
      if (is_arithmetic(graph_[index])) {
        has_arithmetic = true;
      } else {
        (graph_[index].kind == Kind::Copy ? has_packing : has_signs) = true;
      }
    }
    const bool has_live_fmas =
        std::any_of(fmas_steps.begin(), fmas_steps.end(), [&](FmasStep fmas) { return liveness_.is_live(fmas.node); });
    if (!has_arithmetic && !has_signs && !has_packing && !has_live_fmas) return;

    marks_.assign(graph_.size(), 0);
    if (has_arithmetic) mark_forward(AfterScale);
    if (has_arithmetic || has_live_fmas) trace_steps(fmas_steps);
    if (has_signs || has_packing) mark_marker_operands();
    if (has_packing) mark_forward(AfterMarker);
    for (NodeIndex index = 1; index < graph_.sites_end; ++index) {
      if (graph_[index].has(Node::Native) && liveness_.is_live(index)) plan_exact_form(index);
    }
  }

 private:
  enum Mark : uint8_t { AfterScale = 1, BeforeFmas = 2, BeforeMarker = 4, AfterMarker = 8 };

  // The operands whose bits go into a node's result.
  std::span<const NodeIndex> inputs(NodeIndex index) const {
    const std::span<const NodeIndex> operands = graph_.operands(index);
    switch (graph_[index].kind) {
      case Kind::Select: return operands.subspan(1);
      case Kind::Load:
      case Kind::Store:
      case Kind::ExtractDynamic: return operands.first(1);
      case Kind::Step: return operands.first(std::min<size_t>(operands.size(), 3));
      default: return operands;
    }
  }

  bool is_between(NodeIndex index) const {
    return is_arithmetic(graph_[index]) && (marks_[index] & AfterScale) != 0 && (marks_[index] & BeforeFmas) != 0;
  }

  bool is_exact(NodeIndex index) const {
    const Node& node = graph_[index];
    const bool is_marker = node.kind == Kind::Step && !node.has(Node::Native);
    return liveness_.is_live(index) && (is_marker || node.has(Node::MeetsMarker) || is_between(index));
  }

  void mark(NodeIndex index, Mark mark) {
    if ((marks_[index] & mark) != 0) return;
    marks_[index] |= mark;
    waiting_.push_back(index);
  }

  NodeIndex next() {
    const NodeIndex index = waiting_.back();
    waiting_.pop_back();
    return index;
  }

  void mark_forward(Mark what) {
    if (!has_users_) {
      users_.assign(graph_.size(), [&](auto add) {
        for (NodeIndex user = 1; user < graph_.size(); ++user) {
          if (!is_move(graph_[user]) && !is_arithmetic(graph_[user])) continue;
          for (const NodeIndex input : inputs(user)) add(input, user);
        }
      });
      has_users_ = true;
    }
    for (NodeIndex index = 1; index < graph_.size(); ++index) {
      if (what == AfterScale ? graph_[index].is_step(Operation::Scale) : is_exact(index)) mark(index, what);
    }
    while (!waiting_.empty()) {
      for (const NodeIndex user : users_[next()]) {
        if (what == AfterScale || is_move(graph_[user])) mark(user, what);
      }
    }
  }

  // Goes back from each div_fmas in the lanes where it counts, so that what a register held before is left out. Those
  // that stay go first, since only they are reported.
  void trace_steps(std::span<const FmasStep> fmas_steps) {
    demands_.clear();
    for (const bool is_live : {true, false}) {
      for (const FmasStep fmas : fmas_steps) {
        if (liveness_.is_live(fmas.node) != is_live) continue;
        const Trace found = trace(fmas);
        if (!is_live || !found.is_lost) continue;
        const Id origin = graph_.instruction(found.lost_at).result();
        plan_.untraced.push_back(
            {{graph_.site_instruction(fmas.node),
              "an operand of this div_fmas cannot be traced to a pre-scale" +
                  (origin != 0 ? "; it comes from %" + std::to_string(origin) : ""),
              "call amd_rcp, amd_mul and amd_fma for the steps, or keep them in the function of the div_fmas and pass "
              "them on as scalars, in values or in Function or Private variables"},
             found.passes_native_step});
      }
    }
  }

  struct Trace {
    bool is_lost = false;
    bool passes_native_step = false;  // one that is not after a pre-scale, and so stays native
    NodeIndex lost_at = 0;
  };

  Trace trace(FmasStep fmas) {
    Trace found;
    const auto reach = [&](NodeIndex index, Demand demand) {
      const Node& node = graph_[index];
      if (index == 0 || !demand) return;
      const bool goes_on = is_move(node) || is_arithmetic(node);
      if (goes_on) demands_.raise(index, demand);
      const bool is_known =
          goes_on ? node.kind != Kind::Overwritten : node.kind == Kind::Constant || node.kind == Kind::Step;
      if (!is_known) found.passes_native_step |= is_float_arithmetic(graph_.module(), graph_.instruction(index));
      if (is_known || found.is_lost) return;
      found.is_lost = true;
      found.lost_at = index;
    };
    for (const NodeIndex input : inputs(fmas.node)) reach(input, fmas.demand);
    while (const NodeIndex index = demands_.next()) {
      const Node& node = graph_[index];
      marks_[index] |= BeforeFmas;
      found.passes_native_step |= is_arithmetic(node) && node.has(Node::Native) && !is_between(index);
      const bool skips_first = node.kind == Kind::Select && !node.has(Node::Gated);
      const size_t count = inputs(index).size() + (skips_first ? 1 : 0);
      size_t position = 0;
      demands_.for_each_operand(index, [&](NodeIndex operand, Demand demand) {
        if (position < count && (position != 0 || !skips_first)) reach(operand, demand);
        ++position;
      });
    }
    return found;
  }

  void mark_marker_operands() {
    for (NodeIndex index = 1; index < graph_.size(); ++index) {
      if (const Fusion* fusion = liveness_.fusion_at(index)) {
        for (const NodeIndex operand : fusion->operands) mark(operand, BeforeMarker);
      } else if (is_exact(index)) {
        for (const NodeIndex input : inputs(index)) mark(input, BeforeMarker);
      }
    }
    while (!waiting_.empty()) {
      const NodeIndex index = next();
      if (!is_move(graph_[index]) || !liveness_.is_live(index)) continue;
      for (const NodeIndex input : inputs(index)) mark(input, BeforeMarker);
    }
  }

  Rewrite rewrite_of(NodeIndex index, Operation operation, unsigned width, size_t skipped_operands = 0) const {
    const Instruction instruction = graph_.instruction(index);
    size_t first = 3 + skipped_operands;
    if (instruction.opcode() == Op::OpFunctionCall) first += 1;
    if (instruction.opcode() == Op::OpExtInst) first += 2;
    return {instruction,
            {operation, width, {ModeSet::preserve}},
            {instruction[first], instruction[first + 1], instruction[first + 2]}};
  }

  void plan_exact_form(NodeIndex index) {
    if (!is_arithmetic(graph_[index])) return plan_move(index);
    if (is_between(index)) plan_step(index);
  }

  // None where the step is in a callee that does more than forward to it.
  std::optional<Rewrite> rewrite_at_site(NodeIndex index, Operation operation, size_t skipped_operands) const {
    Rewrite rewrite = rewrite_of(index, operation, graph_[index].width(), skipped_operands);
    if (!graph_.is_inlined(index)) return rewrite;
    std::array<NodeIndex, 3> operands{};
    for (size_t i = 0; i < operands.size(); ++i) operands[i] = graph_.operand(index, skipped_operands + i);
    const std::span<NodeIndex> taken = std::span(operands).first(recipes::operand_count(operation));
    if (graph_[index].is_sum() || !move_to_call(graph_, survey_, index, taken, rewrite)) return std::nullopt;
    return rewrite;
  }

  void plan_step(NodeIndex index) {
    const Node& node = graph_[index];
    const Operation operation = node.is_sum() ? Operation::Fma : node.operation();
    const bool is_reciprocal =
        operation == Operation::Div &&
        LaneView(graph_).value(graph_.operand(index, 0), node.width()).constant(node.width()) == one(node.width());
    std::optional<Rewrite> rewrite =
        is_reciprocal ? rewrite_at_site(index, Operation::Rcp, 1) : rewrite_at_site(index, operation, 0);
    if (!rewrite) {
      // All that call the function share this rewrite, so it may assume nothing of its operands.
      rewrite = rewrite_of(index, operation, node.width());
      rewrite->is_shared = survey_.summary(graph_.module().function_around(rewrite->instruction)).calls > 1;
    } else if (rewrite->instruction.opcode() == Op::OpFunctionCall) {
      plan_.spent_calls.push_back(rewrite->instruction);
    }
    rewrite->is_step = true;
    plan_.rewrites.push_back(*rewrite);
  }

  void plan_move(NodeIndex index) {
    const Node& node = graph_[index];
    const bool is_before_marker = (marks_[index] & BeforeMarker) != 0;
    if (node.kind == Kind::Copy) {
      if (is_before_marker || (marks_[index] & AfterMarker) != 0) plan_.bitcasts.push_back(graph_.instruction(index));
    } else if (is_before_marker) {
      plan_.rewrites.push_back(
          rewrite_of(index, node.kind == Kind::Abs ? Operation::Abs : Operation::Negate, node.data));
    }
  }

  const Graph& graph_;
  const Survey& survey_;
  const Liveness& liveness_;
  Demands& demands_;
  Plan& plan_;
  std::vector<uint8_t> marks_;
  std::vector<NodeIndex> waiting_;
  Lists users_;
  bool has_users_ = false;
};

}  // namespace

void plan_exact_steps(const Graph& graph, const Survey& survey, const Liveness& liveness,
                      std::span<const FmasStep> fmas_steps, Demands& demands, Plan& plan) {
  ExactSteps(graph, survey, liveness, demands, plan).run(fmas_steps);
}

}  // namespace divscale::passes::fusion
