#include "passes/fusion/exact_steps.h"

#include "graph/origins.h"
#include "passes/fusion/forwarding.h"

namespace divscale::passes::fusion {
namespace {

// The steps are given. What is left to find are the instructions around them that could lose a subnormal:
//
//   %minus = OpFNegate %sd                 becomes a flip of the sign bit, as it feeds the next
//   %e0    = Fma %minus %r0 %one           becomes a call of the exact fma
//   %pair  = UnpackDouble2x32 %quotient    becomes an OpBitcast
class ExactSteps {
 public:
  ExactSteps(const Graph& graph, const ControlFlow& flow, const Survey& survey, const Liveness& liveness,
             const Demands& demands, Plan& plan)
      : graph_(graph), flow_(flow), survey_(survey), liveness_(liveness), demands_(demands), plan_(plan) {}

  void run(std::span<const FoundStep> steps) {
    const auto natives =
        nodes_where([&](NodeIndex index) { return graph_[index].has(Node::Native) && liveness_.is_live(index); });
    if (natives.empty()) return;

    marks_.assign(graph_.size(), 0);
    for (const auto& [node, is_doubtful] : steps) marks_[node] |= is_doubtful ? Exact : Exact | Sure;
    const std::vector<NodeIndex> exact = nodes_where([&](NodeIndex index) { return needs_bits(index); });
    const auto any_native = [&](auto holds) {
      return std::any_of(natives.begin(), natives.end(), [&](NodeIndex index) { return holds(graph_[index]); });
    };
    if (any_native([](const Node& node) { return node.kind == Kind::Copy; })) mark_packing(exact);
    if (any_native([](const Node& node) { return node.changes_sign(); })) mark_sign_changes(exact);
    for (const NodeIndex index : natives) {
      if (graph_[index].kind != Kind::Copy) {
        if (has(index, Exact)) plan_exact_form(index);
      } else if (has(index, BeforeMarker | AfterMarker)) {
        plan_.bitcasts.push_back(graph_.instruction(index));
      }
    }
  }

 private:
  enum Mark : uint8_t {
    Exact = 1,         // a step, or a sign change on the way into one or into a marker
    Sure = 2,          // certainly a step
    BeforeMarker = 4,  // this and the next two spread along moves, ignoring lanes and components
    AfterMarker = 8,
    MayBeSeen = 16,
    Seen = 32,  // a sign change whose reader can tell a subnormal from zero under any mode
  };

  bool has(NodeIndex index, unsigned marks) const { return (marks_[index] & marks) != 0; }

  // Whether the node needs exact operands: it is a marker, a step, or a call that may reach a marker.
  bool needs_bits(NodeIndex index) const {
    const Node& node = graph_[index];
    const bool is_marker = node.kind == Kind::Operation && !node.has(Node::Native);
    return liveness_.is_live(index) &&
           (is_marker || node.has(Node::MeetsMarker) || (node.is_arithmetic() && has(index, Exact)));
  }

  std::span<const NodeIndex> inputs(NodeIndex index) const {
    const Fusion* fusion = liveness_.fusion_at(index);
    return fusion != nullptr ? fusion->operands : inputs_of(graph_, index);
  }

  template <typename Holds>
  std::vector<NodeIndex> nodes_where(Holds holds) const {
    std::vector<NodeIndex> found;
    for (NodeIndex index = 1; index < graph_.size(); ++index) {
      if (holds(index)) found.push_back(index);
    }
    return found;
  }

  // Marks what `next` gives for each of the waiting nodes, and goes on from there through moves.
  template <typename Next>
  void spread(Mark mark, std::vector<NodeIndex> waiting, Next next) {
    while (!waiting.empty()) {
      const NodeIndex index = waiting.back();
      waiting.pop_back();
      for (const NodeIndex other : next(index)) {
        if (has(other, mark) || !is_move(graph_[other]) || !liveness_.is_live(other)) continue;
        marks_[other] |= mark;
        waiting.push_back(other);
      }
    }
  }

  // A bitcast is never worse than the packing that it replaces, so there is no need to tell lanes apart.
  void mark_packing(const std::vector<NodeIndex>& exact) {
    Lists users;
    users.assign(graph_.size(), [&](auto add) {
      for (NodeIndex user = 1; user < graph_.size(); ++user) {
        for (const NodeIndex input : inputs(user)) add(input, user);
      }
    });
    spread(BeforeMarker, exact, [&](NodeIndex index) { return inputs(index); });
    spread(AfterMarker, exact, [&](NodeIndex index) { return users[index]; });
  }

  // The sign changes that may be origins of the users' operands, lane by lane and word by word.
  void mark_signs_before(Mark mark, const std::vector<NodeIndex>& users) {
    Origins origins(graph_, flow_, Origins::Depth::Moves);
    for (const NodeIndex index : users) {
      origins.add_user(index, inputs(index), demands_[index] ? demands_[index] : Demand::always());
    }
    for (const NodeIndex index : origins.sign_changes()) marks_[index] |= mark;
  }

  bool any_sign_has(unsigned marks) const {
    for (NodeIndex index = 1; index < graph_.sites_end; ++index) {
      if (graph_[index].changes_sign() && graph_[index].has(Node::Native) && (marks_[index] & marks) == marks)
        return true;
    }
    return false;
  }

  // Tracing origins is costly, so a cheap spread first checks whether there is anything to find.
  void mark_sign_changes(const std::vector<NodeIndex>& exact) {
    const auto inputs_of_node = [&](NodeIndex index) { return inputs(index); };
    spread(BeforeMarker, exact, inputs_of_node);
    if (!any_sign_has(BeforeMarker)) return;
    mark_signs_before(Exact, exact);

    const auto sees_bits = [&](NodeIndex index) {
      const Node& node = graph_[index];
      if (!liveness_.is_live(index) || !(node.has(Node::Root) || (!is_move(node) && demands_[index]))) return false;
      const bool computes_floats =
          node.kind == Kind::Operation || (node.kind == Kind::Operator && !node.has(Node::Repeatable));
      return !computes_floats && !needs_bits(index);
    };
    const std::vector<NodeIndex> seeing = nodes_where(sees_bits);
    spread(MayBeSeen, seeing, inputs_of_node);
    if (any_sign_has(Exact | MayBeSeen)) mark_signs_before(Seen, seeing);
  }

  unsigned width_of(NodeIndex index) const {
    return graph_[index].changes_sign() ? graph_[index].data : graph_[index].width();
  }

  Rewrite rewrite_of(NodeIndex index, Operation operation, size_t skipped_operands = 0) const {
    const Instruction instruction = graph_.instruction(index);
    const auto id = [&](size_t index) { return id_operand(instruction, skipped_operands + index); };
    return {instruction,
            {operation, width_of(index), {Denorm::Preserve}},
            {id(0), id(1), id(2)},
            graph_[index].is_arithmetic()};
  }

  // None where the instruction is in a callee that does more than forward to a step.
  std::optional<Rewrite> rewrite_at_site(NodeIndex index, Operation operation) const {
    const Node& node = graph_[index];
    const bool is_reciprocal =
        operation == ops::div &&
        LaneView(graph_).value(graph_.operand(index, 0), node.width()).constant(node.width()) == one(node.width());
    const size_t skipped = is_reciprocal ? 1 : 0;
    Rewrite rewrite = rewrite_of(index, is_reciprocal ? ops::rcp : operation, skipped);
    if (!graph_.is_inlined(index)) return rewrite;
    std::array<NodeIndex, 3> operands{};
    for (size_t i = 0; i < operands.size(); ++i) operands[i] = graph_.operand(index, skipped + i);
    const std::span<NodeIndex> taken = std::span(operands).first(rewrite.variant.operation->arity());
    if (node.kind != Kind::Operation || !move_to_call(graph_, survey_, index, taken, rewrite)) return std::nullopt;
    return rewrite;
  }

  void plan_exact_form(NodeIndex index) {
    const Node& node = graph_[index];
    Operation operation = node.is_sum() ? ops::fma : node.operation();
    if (node.changes_sign()) operation = node.kind == Kind::Abs ? ops::abs : ops::negate;

    if (node.changes_sign() && has(index, Seen)) {
      doubt(index, "this sign change feeds a marker, so it keeps subnormals for its other readers too",
            "give the marker a sign change of its own");
    } else if (node.is_arithmetic() && !has(index, Sure)) {
      doubt(index, "this may be a step of an unfused division, so it keeps subnormals",
            "call amd_rcp, amd_mul and amd_fma for the steps, or keep the sequence under one execution mask and within "
            "one round of a loop");
    }
    if (const std::optional<Rewrite> rewrite = rewrite_at_site(index, operation)) {
      if (rewrite->instruction.opcode() == Op::OpFunctionCall)
        plan_.spent_calls.push_back(rewrite->instruction.as<spirv::Call>());
      plan_.rewrites.push_back(*rewrite);
    } else {
      plan_in_callee(index, operation);
    }
  }

  // The callee may serve other instructions of the guest. It is then told which of its calls are steps.
  void plan_in_callee(NodeIndex index, Operation operation) {
    Rewrite rewrite = rewrite_of(index, operation);
    if (survey_.summary(graph_.module().function_around(rewrite.instruction)).is_shared) {
      rewrite.is_conditional = survey_.layout(rewrite.instruction.type()).is_scalar();
      if (rewrite.is_conditional) plan_.step_calls.push_back(graph_.site_instruction(index));
      if (!rewrite.is_conditional || has_bystander(index)) {
        doubt(index, "this call holds a step of a division and other arithmetic, which may keep subnormals too",
              "give each instruction of the guest a call of its own");
      }
    }
    plan_.rewrites.push_back(rewrite);
  }

  // Whether the same call may run an instruction of this kind that is not to be exact.
  bool has_bystander(NodeIndex exact) const {
    bool found = false;
    graph_.for_each_in_site(graph_[exact].site, [&](NodeIndex index) {
      const Node& node = graph_[index];
      const bool is_alike =
          graph_[exact].changes_sign() ? node.changes_sign() && has(index, MayBeSeen) : node.is_arithmetic();
      found |= (is_alike && node.has(Node::Native) && !has(index, Exact)) ||
               (node.kind == Kind::Opaque && graph_.instruction(index).opcode() == Op::OpFunctionCall);
    });
    return found;
  }

  void doubt(NodeIndex index, std::string reason, std::string remedy) {
    plan_.unflushed.push_back(
        {{graph_.site_instruction(index), std::move(reason), std::move(remedy)}, width_of(index)});
  }

  const Graph& graph_;
  const ControlFlow& flow_;
  const Survey& survey_;
  const Liveness& liveness_;
  const Demands& demands_;
  Plan& plan_;
  std::vector<uint8_t> marks_;
};

}  // namespace

void plan_exact_steps(const Graph& graph, const ControlFlow& flow, const Survey& survey, const Liveness& liveness,
                      const Demands& demands, std::span<const FoundStep> steps, Plan& plan) {
  ExactSteps(graph, flow, survey, liveness, demands, plan).run(steps);
}

}  // namespace divscale::passes::fusion
