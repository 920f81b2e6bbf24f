#pragma once

#include "graph/lane_view.h"
#include "passes/options.h"

namespace divscale::passes::fusion {

using namespace graph;

// The division that a fixup finishes, in the lanes where it counts.
class Division {
 public:
  // The modes are those of the function, for markers that have none of their own.
  Division(const LaneView& lanes, const Callees& callees, NodeIndex fixup, ModeSet modes)
      : lanes_(lanes),
        callees_(callees),
        modes_(modes),
        fixup_(fixup),
        width_(graph()[fixup].width()),
        d_(operand(fixup, 1)),
        n_(operand(fixup, 2)) {}

  const LaneView& lanes() const { return lanes_; }
  const Graph& graph() const { return lanes_.graph(); }
  NodeIndex fixup() const { return fixup_; }
  unsigned width() const { return width_; }
  const Value& d() const { return d_; }
  const Value& n() const { return n_; }

  Value operand(NodeIndex step, size_t position) const { return lanes_.value(graph().operand(step, position), width_); }

  // Whether a node is this operation's marker, on this divisor and numerator.
  bool shares_operands(NodeIndex step, Operation operation) const {
    return graph()[step].is(operation) && graph()[step].width() == width_ && operand(step, 1) == d_ &&
           operand(step, 2) == n_;
  }

  bool is_scale_of(NodeIndex step, const Value& scaled) const {
    return shares_operands(step, ops::div_scale) && operand(step, 0) == scaled && scales_as_fixup_expects(step);
  }

  // A pre-scale may not flush an operand that the fixup takes as it is.
  bool scales_as_fixup_expects(NodeIndex scale) const {
    const Denorms flushing_inputs = Denorms(Denorm::Flush) | Denorm::FlushInputs;
    return has_mode_of_fixup(scale) || mode(scale).without(flushing_inputs) == mode(scale) ||
           flushing_inputs.has(mode(fixup_));
  }
  bool has_mode_of_fixup(NodeIndex step) const { return mode(step) == mode(fixup_); }

  bool rounds_to_nearest(NodeIndex step) const {
    return callee(step).mode.is_nearest() || !callee(step).operation->has(ops::ReadsRounding);
  }

  // What a step calls. For a native instruction, this is a Callee of the Ordinary kind.
  const Callee& callee(NodeIndex step) const { return callees_.of(graph().instruction(step).as<spirv::Call>()); }

 private:
  Denorms mode(NodeIndex step) const {
    const Denorms denorms = modes_.for_marker(callee(step).mode).denorms;
    return (Denorms(Denorm::Undeclared) | Denorm::Preserve).has(denorms) ? Denorm::Preserve : denorms;
  }

  const LaneView& lanes_;
  const Callees& callees_;
  ModeSet modes_;
  NodeIndex fixup_;
  unsigned width_;
  Value d_;
  Value n_;
};

}  // namespace divscale::passes::fusion
