#include "passes/fusion/unfused_steps.h"

#include "graph/origins.h"
#include "spirv/types.h"

namespace divscale::passes::fusion {
namespace {

using Reach = Origins::Reach;

// Includes arithmetic that is never treated as a step, such as that on vectors.
bool is_float_arithmetic(const spirv::Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  const bool computes = (opcode >= Op::OpFAdd && opcode <= Op::OpDot) || opcode == spirv::op_fma ||
                        module.glsl_instruction(instruction) != GLSLstd450Bad;
  return computes && shape_of(module, instruction.type()).kind == spirv::Shape::Kind::Float;
}

// Each list holds, for every origin, a node with the list's property that flows into that origin, or 0.
class StepTrace {
 public:
  StepTrace(const Graph& graph, const Origins& origins)
      : graph_(graph),
        origins_(origins),
        single_scale_(
            spread_from([](uint32_t, const Node& node) { return node.is(ops::div_scale) && node.width() == 32; })),
        double_scale_(
            spread_from([](uint32_t, const Node& node) { return node.is(ops::div_scale) && node.width() == 64; })),
        alteration_(find_alterations()),
        unknown_(spread_from([&](uint32_t index, const Node& node) { return is_moved(index) && is_unknown(node); })),
        left_native_(spread_from(
            [&](uint32_t index, const Node& node) { return is_moved(index) && stays_native(index, node); })) {}

  bool is_step(uint32_t index) const { return is_moved(index) && is_scaled(index) && node_of(index).is_arithmetic(); }

  void report(uint32_t fmas, Plan& plan) const {
    const Instruction call = graph_.site_instruction(origins_.all()[fmas].node);
    if (const NodeIndex at = alteration_[fmas]) {
      plan.altered.push_back(
          {call,
           "an operand of this div_fmas derives from a pre-scale through code that is not known to be exact" +
               naming("; see %", at),
           "call amd_rcp, amd_mul and amd_fma for the steps, at the width of the div_fmas"});
    } else if (const NodeIndex origin = unknown_[fmas]) {
      plan.untraced.push_back(
          {{call, "an operand of this div_fmas cannot be traced to a pre-scale" + naming("; it comes from %", origin),
            "call amd_rcp, amd_mul and amd_fma for the steps, or keep them in the function of the div_fmas and pass "
            "them on as scalars, in values or in Function or Private variables"},
           left_native_[fmas] != 0});
    }
  }

 private:
  const Node& node_of(uint32_t index) const { return graph_[origins_.all()[index].node]; }
  bool is_moved(uint32_t index) const { return origins_.all()[index].reach != Reach::Computed; }
  bool is_scaled(uint32_t index) const { return single_scale_[index] != 0 || double_scale_[index] != 0; }

  static bool is_unknown(const Node& node) {
    return node.kind == Kind::Overwritten ||
           !(is_move(node) || node.is_sum() || node.kind == Kind::Constant || node.kind == Kind::Operation);
  }

  bool stays_native(uint32_t index, const Node& node) const {
    if (node.is_arithmetic()) return node.has(Node::Native) && !is_scaled(index);
    return is_unknown(node) && is_float_arithmetic(graph_.module(), graph_.instruction_at(node.offset));
  }

  template <typename Holds>
  std::vector<NodeIndex> spread_from(Holds holds) const {
    std::vector<NodeIndex> witnesses(origins_.all().size());
    for (uint32_t index = 0; index < witnesses.size(); ++index) {
      if (holds(index, node_of(index))) witnesses[index] = origins_.all()[index].node;
    }
    return origins_.spread(std::move(witnesses));
  }

  // Where a scaled value loses bits, or goes into arithmetic of another width.
  std::vector<NodeIndex> find_alterations() const {
    std::vector<NodeIndex> witnesses(origins_.all().size());
    for (const auto& [from, to, alters] : origins_.links()) {
      const Node& user = node_of(to);
      const bool changes_width =
          (user.kind == Kind::Operation || user.is_sum()) &&
          ((single_scale_[from] != 0 && user.width() != 32) || (double_scale_[from] != 0 && user.width() != 64));
      if (changes_width || (alters && is_scaled(from))) witnesses[to] = origins_.all()[to].node;
    }
    return origins_.spread(std::move(witnesses));
  }

  std::string naming(const std::string& start, NodeIndex node) const {
    const Id id = graph_.instruction(node).result();
    return id != 0 ? start + std::to_string(id) : "";
  }

  const Graph& graph_;
  const Origins& origins_;
  std::vector<NodeIndex> single_scale_;
  std::vector<NodeIndex> double_scale_;
  std::vector<NodeIndex> alteration_;
  std::vector<NodeIndex> unknown_;
  std::vector<NodeIndex> left_native_;
};

}  // namespace

std::vector<FoundStep> find_unfused_steps(const Graph& graph, const ControlFlow& flow,
                                          std::span<const FmasStep> fmas_steps, Plan& plan) {
  if (fmas_steps.empty()) return {};
  Origins origins(graph, flow, Origins::Depth::All);
  std::vector<uint32_t> users;
  for (const auto& [node, demand] : fmas_steps) users.push_back(origins.add_user(node, inputs_of(graph, node), demand));

  const StepTrace trace(graph, origins);
  for (const uint32_t user : users) trace.report(user, plan);
  std::vector<FoundStep> steps;
  for (uint32_t index = 0; index < origins.all().size(); ++index) {
    const Origins::Origin& origin = origins.all()[index];
    if (trace.is_step(index)) steps.push_back({origin.node, origin.reach != Reach::Surely});
  }
  return steps;
}

}  // namespace divscale::passes::fusion
