#include "ops/variant.h"

#include "support/text.h"

namespace divscale::ops {
namespace {

using emit::NodePtr;
using softfloat::Format;

Setting setting_of(const Variant& v) {
  return {.format = Format(v.width),
          .mode = v.modes.first(),
          .has_floats = v.has_floats && !v.may_be_reordered,
          .trust = v.trust,
          .any_nan = v.any_nan,
          .compares_for_nans = v.compares_for_nans,
          .scale_rules = v.scale_rules,
          .detail = v.detail,
          .may_be_reordered = v.may_be_reordered,
          .on_host = v.on_host,
          .shares_code = v.knows_anything()};
}

// The modes that the exact recipe follows. Undeclared if it follows none. One that follows half of a mode gets that
// half for both.
Denorms followed_denorms(const Variant& v) {
  const Operation operation = v.operation;
  if (!operation->has(ReadsInputs | FlushesResults)) return Denorm::Undeclared;
  Denorms followed;
  Setting setting = setting_of(v);
  for (Denorms left = v.modes.denorms; !left.is_empty(); left = left.rest()) {
    const bool inputs = flushes_inputs(left.first());
    const bool results = flushes_results(left.first());
    setting.mode.denorm = softfloat::denorm_that_flushes(operation->has(ReadsInputs) ? inputs : results,
                                                         operation->has(FlushesResults) ? results : inputs);
    followed = followed | (operation->own_denorm != nullptr ? operation->own_denorm(setting) : setting.mode.denorm);
  }
  return followed;
}

softfloat::Switches followed_switches(const Variant& v) {
  const auto [ieee, dx10_clamp, fp16_ovfl] = v.modes.switches;
  return {ieee || !v.operation->has(PassesNans), dx10_clamp || !v.operation->has(ReadsDx10Clamp),
          fp16_ovfl && v.operation->has(Overflows) && v.width == 16};
}

Trust useful_trust(const Variant& v) {
  const Operation operation = v.operation;
  if (v.form != Form::Exact || !v.has_floats || v.width == 16) return Trust::None;
  if (v.candidate != Candidate::Portable) return v.candidate == Candidate::Trusting ? Trust::Ieee : Trust::None;
  // Only a quotient is worth mending in another direction.
  if (v.modes.roundings != Rounding::NearestEven && operation != div) return Trust::None;
  if (v.invites_folding && operation->has(SumOrProduct)) return Trust::None;
  if (v.trust == Trust::Ieee && operation->has(UsesIeee)) return Trust::Ieee;
  return v.trust != Trust::None && operation->has(UsesFma) ? Trust::Fma : Trust::None;
}

Facts useful_facts(const Variant& v) {
  if (v.form == Form::Controlled) return {.is_flushed = v.modes.denorms == Denorm::Flush};
  if (v.candidate < Candidate::Trusting) {
    const bool mends_nans = !v.any_nan || v.modes.switches.ieee;
    return {v.candidate == Candidate::Flushed, mends_nans, mends_nans};
  }
  if (v.operation->has(HasFastPath) || v.trust == Trust::Fma) return {};
  // Sums and products in integers look for zeros, and so never flush an operand.
  const bool in_integers = v.operation->has(SumOrProduct) && v.trust == Trust::None;
  return {!in_integers, true, true};
}

std::optional<uint64_t> useful_constant(const Variant& v) {
  const std::optional<size_t> position = v.operation->foldable_operand();
  if (v.form != Form::Exact || !v.constant || !position) return std::nullopt;
  if (const uint32_t bits = v.operation->operands[*position].selecting_bits) return *v.constant & bits;
  return v.operation->gains_from(setting_of(v), *v.constant) ? v.constant : std::nullopt;
}

// As in "_normal5", for the first and the third operand.
std::string name_of_fact(const Variant& v, const char* name, bool Facts::*fact) {
  unsigned operands = 0;
  for (size_t i = 0; i < v.known.size(); ++i) operands |= v.known[i].*fact ? 1U << i : 0;
  return operands != 0 ? name + std::to_string(operands) : "";
}

std::string name_of(const Variant& v) {
  const auto& [denorms, roundings, switches] = v.modes;
  const bool is_controlled = v.form == Form::Controlled;
  std::string name(is_controlled ? controlled_prefix : "");
  name.append(v.operation->name).append(Format(v.width).suffix());
  if (is_controlled && denorms == Denorm::Undeclared) {
    name += "_native";
  } else {
    name.append(denorms.is_mixed() ? "_by_entry" : suffix_of(denorms.first()));
    name.append(roundings.is_mixed() ? "_rounding_by_entry" : suffix_of(roundings.first()));
    name.append(suffix_of(switches));
  }
  if (v.scale_rules == recipes::ScaleRules::Manual) name += "_manual";
  if (v.may_be_reordered) name += "_cross";
  if (!v.has_floats) name += "_words";
  if (v.trust != Trust::None) name += v.trust == Trust::Fma ? "_fma" : "_trusting";
  if (v.candidate != Candidate::Portable) name.append("_measured_").append(ops::name_of(v.candidate));
  if (v.compares_for_nans) name += "_comparing";
  if (v.any_nan) name += "_anynan";
  if (v.constant) name += "_by_" + hexadecimal(*v.constant);
  name += name_of_fact(v, "_normal", &Facts::is_flushed) + name_of_fact(v, "_number", &Facts::is_number) +
          name_of_fact(v, "_finite", &Facts::is_finite);
  if (v.operation == compare) return name + '_' + recipes::relation_name(v.detail);
  return v.detail != 0 ? name + "_with_" + std::to_string(v.detail) : name;
}

// For code that entry points share and disagree on: a function with one more parameter, last, which calls the variant
// for that member of the set. A driver keeps only one, once it has inlined.
template <typename Enum>
emit::Function by_entry(const Variant& v, EnumSet<Enum> ModeSet::*field) {
  const auto only = [v, field](Enum member) {
    Variant one = v;
    one.modes.*field = member;
    return function_for(one);
  };
  const EnumSet<Enum> members = v.modes.*field;
  emit::Function function = only(members.first());
  function.name = name_of(v);
  function.parameters.push_back(emit::Type::Word);
  function.body = [only, members](const std::vector<NodePtr>& parameters) {
    const std::vector operands(parameters.begin(), parameters.end() - 1);
    NodePtr result = call(only(members.first()), operands);
    for (EnumSet<Enum> left = members.rest(); !left.is_empty(); left = left.rest()) {
      const emit::Bool is_chosen = emit::Uint(parameters.back()) == EnumSet(left.first()).bits();
      result =
          make(emit::Primitive::Branch, result->type, {is_chosen.node, call(only(left.first()), operands), result});
    }
    return result;
  };
  return function;
}

emit::Type type_of(Carrier carrier, const Variant& v) {
  return carrier == Carrier::Flag ? emit::Type::Bool : Format(width_of(carrier, v)).bits_type();
}

NodePtr build(const Variant& v, const std::vector<NodePtr>& parameters) {
  const Setting setting = setting_of(v);
  std::vector<Input> operands;
  for (size_t i = 0; i < parameters.size(); ++i) {
    Input& input = operands.emplace_back(Input{parameters[i], v.known[i]});
    const Carrier carrier = v.operation->operands[i].carrier;
    if (carrier == Carrier::Flag) continue;
    // A half's carrier may have anything in its upper bits.
    softfloat::Real value(emit::Bits::from_node(input.node) & Format(width_of(carrier, v)).all_bits(), input.known);
    const bool reads_first = v.form == Form::Controlled || v.candidate == Candidate::Flushed;
    if (reads_first && carrier == Carrier::Float) value = setting.read(value);
    input = {value.node(), value.known};
    if (v.constant && v.operation->foldable_operand() == i) input.node = constant(input.node->type, *v.constant);
  }
  if (v.candidate < Candidate::Guarded) return v.operation->cheaper.native(setting, operands);
  if (v.candidate == Candidate::Guarded) return v.operation->cheaper.guarded(setting, operands);
  if (v.form == Form::Exact) return v.operation->exact(setting, operands);
  const Native& native = v.operation->native;
  return (v.modes.denorms == Denorm::Undeclared ? native.on_device : native.controlled)(setting, operands);
}

}  // namespace

unsigned width_of(Carrier carrier, const Variant& v) {
  switch (carrier) {
    case Carrier::Float: return v.width;
    case Carrier::Flag: return 1;
    case Carrier::Integer: return v.detail != 0 ? v.detail : 32;
    case Carrier::Wider: return v.detail;
  }
  return 0;
}

Variant normalized(Variant v) {
  const Operation operation = v.operation;
  const bool is_exact = v.form == Form::Exact;
  if (!operation->has(ReadsScaleRules)) v.scale_rules = recipes::ScaleRules::Hardware;
  if (!operation->has(ReadsRounding)) v.modes.roundings = Rounding::NearestEven;
  v.trust = useful_trust(v);
  v.invites_folding = false;
  v.has_floats |= !is_exact || !operation->has(UsesFloats);
  v.may_be_reordered &= !is_exact || operation->has(UsesFloats | UsesFma) || operation->native.exact_step;
  v.any_nan &= is_exact && operation->has(PassesNans);
  v.compares_for_nans &= !v.any_nan && v.candidate != Candidate::Portable;
  v.modes.switches = followed_switches(v);
  if (is_exact) {
    v.modes.denorms = followed_denorms(v);
  } else if (v.modes.denorms.is_mixed()) {
    v.modes.denorms = Denorms(Denorm::Undeclared) | Denorm::Preserve | Denorm::Flush;
  }
  for (Facts& facts : v.known) facts = facts & useful_facts(v);
  v.constant = useful_constant(v);
  return v;
}

Facts facts_of_result(const Variant& v) {
  const Operation operation = v.operation;
  Premises premises{v.modes.switches, {true, true, true}};
  for (size_t i = 0; i < operation->arity(); ++i) {
    if (!is_float(operation->operands[i].carrier)) continue;
    premises.all = premises.all & v.known[i];
    premises.any_is_number |= v.known[i].is_number;
  }
  Facts facts = operation->yields != nullptr ? operation->yields(premises) : Facts();
  facts.is_flushed |= operation->magnitude != Magnitude::Unflushed &&
                      (Denorms(Denorm::Flush) | Denorm::FlushResults).has(followed_denorms(v));
  return facts;
}

emit::Function function_for(const Variant& v) {
  if (v.modes.roundings.is_mixed()) return by_entry(v, &ModeSet::roundings);
  if (v.modes.denorms.is_mixed()) return by_entry(v, &ModeSet::denorms);
  emit::Function function{name_of(v), type_of(v.operation->result, v), {}, [v](const std::vector<NodePtr>& parameters) {
                            return build(v, parameters);
                          }};
  function.is_measured = v.candidate != Candidate::Portable;
  function.is_one_off = v.constant && v.operation->gains_from != nullptr;
  for (size_t i = 0; i < v.operation->arity(); ++i) {
    function.parameters.push_back(type_of(v.operation->operands[i].carrier, v));
  }
  return function;
}

}  // namespace divscale::ops
