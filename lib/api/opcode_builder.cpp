#include "api/opcode_builder.h"

#include "api/markers.h"

namespace divscale::api {
namespace {

ops::Named marker_of(const divscale_opcode_step& step) { return *ops::marker_named(step.marker->name); }

// The fields of the mode that an instruction overrides, for its output modifiers too.
uint32_t overridden_bits(const ops::Named& marker) {
  const std::string_view name = marker.operation->name;
  const auto is_any = [&](std::initializer_list<std::string_view> stems) {
    return std::any_of(stems.begin(), stems.end(), [&](std::string_view stem) { return name.starts_with(stem); });
  };
  const bool is_estimate = is_any({"rcp", "rsq", "root", "exp", "log", "cos"});
  const bool flushes = (is_estimate && marker.width == 32) || is_any({"mad", "fma_legacy", "cube"});
  return (is_estimate ? rounding_bits(marker.width) : 0) | (flushes ? subnormal_bits(marker.width) : 0);
}

}  // namespace

divscale_operand OpcodeBuilder::last_result() const {
  return {DIVSCALE_INPUT_STEP, static_cast<uint32_t>(steps_.size() - 1), 0, 0, 0, 0};
}

divscale_operand OpcodeBuilder::call(const std::string& marker, const Operands& operands,
                                     divscale_condition condition) {
  const ops::Named named = *ops::marker_named(std::string(ops::marker_prefix) + marker);
  const divscale_marker& signature = signature_of(named.for_guest({.generation = generation_}));
  const bool keeps = generation_ == ops::Generation::Gfx7 && named.operation->has(ops::KeepsSubnormalsOnGfx7);
  steps_.push_back({&signature, nullptr, condition, 0, 0, keeps ? subnormal_bits(named.width) : 0});
  operands_.push_back(operands);
  for (size_t i = 0; i < signature.operand_count; ++i) {
    if (operands[i].input != DIVSCALE_INPUT_SOURCE) continue;
    const size_t source = operands[i].value;
    sources_[source] = signature.operands[i];
    sources_[source].name = std::array{"a", "b", "c"}[source];
    if (condition == DIVSCALE_CONDITION_HALF) sources_[source].width = 32;
    view_.source_count = std::max(view_.source_count, source + 1);
  }
  return last_result();
}

OpcodeBuilder& OpcodeBuilder::flushing(unsigned width) {
  steps_.back().mode_cleared |= subnormal_bits(width);
  return *this;
}

OpcodeBuilder& OpcodeBuilder::with_clamp() {
  call("clamp_f" + std::to_string(steps_.back().marker->result.width), {last_result()}, DIVSCALE_CONDITION_CLAMP);
  return *this;
}

OpcodeBuilder& OpcodeBuilder::with_modifiers() {
  const divscale_value result = steps_.back().marker->result;
  if (result.kind != DIVSCALE_VALUE_FLOAT) return *this;
  const uint32_t overridden = overridden_bits(marker_of(steps_.back()));
  call("omod_f" + std::to_string(result.width), {last_result(), {DIVSCALE_INPUT_OMOD, 0, 0, 0, 0, 0}},
       DIVSCALE_CONDITION_OMOD);
  steps_.back().mode_cleared = overridden;
  return with_clamp();
}

// gfx7 clears the other half of an f16 result's register, as the marker does.
void OpcodeBuilder::write(unsigned targets) {
  const divscale_value result = steps_.back().marker->result;
  if (targets == 0 && result.kind == DIVSCALE_VALUE_FLAG) targets = DIVSCALE_TARGET_SCALAR;
  if (targets == 0 && result.width == 16 && generation_ == ops::Generation::Gfx10) targets = DIVSCALE_TARGET_LOW_HALF;
  steps_.back().targets = targets != 0 ? targets : unsigned{DIVSCALE_TARGET_DESTINATION};
}

const divscale_opcode& OpcodeBuilder::finish() {
  for (size_t i = 0; i < steps_.size(); ++i) steps_[i].operands = operands_[i].data();
  for (size_t i = 0; i < view_.source_count; ++i) {
    // v_interp_p1lv_f16 has an attribute in the place of its second source.
    if (sources_[i].name == nullptr) sources_[i] = {"", DIVSCALE_VALUE_INTEGER, 32};
  }
  return view_ = {mnemonic_.c_str(), view_.source_count, sources_.data(), steps_.size(), steps_.data()};
}

}  // namespace divscale::api
