#include "ops/variant.h"

#include "emit/schedule.h"
#include "support/hash.h"
#include "support/text.h"

namespace divscale::ops {
namespace {

using emit::NodePtr;
using softfloat::Format;

Setting setting_of(const Variant& v) {
  return {Format(v.width), v.modes.first(), v.has_floats, v.trust_fma, v.scale_rules, v.detail, v.on_host};
}

// The modes that the exact recipe follows. Undeclared if it follows none.
Denorms followed_denorms(const Variant& v) {
  if (!v.operation->has(ReadsDenorm)) return Denorm::Undeclared;
  Denorms followed;
  Setting setting = setting_of(v);
  for (Denorms left = v.modes.denorms; !left.is_empty(); left = left.rest()) {
    setting.mode.denorm = left.first() == Denorm::Flush ? Denorm::Flush : Denorm::Preserve;
    followed = followed | (v.operation->own_denorm != nullptr ? v.operation->own_denorm(setting) : setting.mode.denorm);
  }
  return followed;
}

std::string name_of(const Variant& v) {
  const auto& [denorms, roundings] = v.modes;
  const bool is_controlled = v.form == Form::Controlled;
  std::string name(is_controlled ? controlled_prefix : "");
  name.append(v.operation->name).append(Format(v.width).suffix());
  if (is_controlled && denorms == Denorm::Undeclared) {
    name += "_native";
  } else {
    name.append(denorms.is_mixed() ? "_by_entry" : suffix_of(denorms.first()));
    name.append(roundings.is_mixed() ? "_rounding_by_entry" : suffix_of(roundings.first()));
  }
  if (v.scale_rules == recipes::ScaleRules::Manual) name += "_manual";
  if (!v.has_floats) name += "_words";
  if (v.trust_fma) name += "_fma";
  if (v.constant) name += "_by_" + hexadecimal(*v.constant);
  if (v.normal_operands != 0) name += "_normal" + std::to_string(v.normal_operands);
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

Format format_of(Carrier carrier, const Variant& v) { return Format(carrier == Carrier::Other ? v.detail : v.width); }

emit::Type type_of(Carrier carrier, const Variant& v) {
  return carrier == Carrier::Flag ? emit::Type::Bool : format_of(carrier, v).bits_type();
}

NodePtr build(const Variant& v, std::vector<NodePtr> operands) {
  for (size_t i = 0; i < operands.size(); ++i) {
    // A half's carrier may have anything in its upper bits.
    const Carrier carrier = v.operation->operands[i].carrier;
    if (carrier == Carrier::Flag) continue;
    operands[i] = (emit::Bits::from_node(operands[i]) & format_of(carrier, v).all_bits()).node();
  }
  if (v.constant) operands.back() = constant(operands.back()->type, *v.constant);
  if (v.form == Form::Exact) return v.operation->exact(setting_of(v), operands);
  Setting setting = setting_of(v);
  if (v.modes.denorms == Denorm::Undeclared) return v.operation->native.on_device(setting, operands);
  for (size_t i = 0; i < operands.size(); ++i) {
    if (v.operation->operands[i].carrier != Carrier::Float || (v.normal_operands >> i & 1) != 0) continue;
    operands[i] = setting.read(emit::Bits::from_node(operands[i])).node();
  }
  setting.has_read = true;
  return v.operation->native.controlled(setting, operands);
}

}  // namespace

Variant normalized(Variant v) {
  const Operation operation = v.operation;
  const bool is_exact = v.form == Form::Exact;
  v.trust_fma &= is_exact && operation->has(UsesFma) && v.has_floats && v.width != 16;
  v.has_floats |= !is_exact || !operation->has(UsesFloats);
  if (!operation->has(ReadsScaleRules)) v.scale_rules = recipes::ScaleRules::Hardware;
  if (is_exact || !operation->has(ReadsRounding)) v.modes.roundings = Rounding::NearestEven;
  if (is_exact) {
    v.modes.denorms = followed_denorms(v);
  } else if (v.modes.denorms.is_mixed()) {
    v.modes.denorms = Denorms(Denorm::Undeclared) | Denorm::Preserve | Denorm::Flush;
  }
  if (is_exact || v.modes.denorms != Denorm::Flush) v.normal_operands = 0;
  const bool may_gain = is_exact && v.constant && operation->gains_from != nullptr;
  if (!may_gain || !operation->gains_from(setting_of(v), *v.constant)) v.constant.reset();
  return v;
}

emit::Function function_for(const Variant& v) {
  if (v.modes.roundings.is_mixed()) return by_entry(v, &ModeSet::roundings);
  if (v.modes.denorms.is_mixed()) return by_entry(v, &ModeSet::denorms);
  emit::Function function{name_of(v), type_of(v.operation->result, v), {}, [v](const std::vector<NodePtr>& parameters) {
                            return build(v, parameters);
                          }};
  for (size_t i = 0; i < v.operation->arity(); ++i) {
    function.parameters.push_back(type_of(v.operation->operands[i].carrier, v));
  }
  return function;
}

uint64_t trust_fma_fingerprint(unsigned width) {
  const Format f(width);
  Hash hash;
  for (const Denorm denorm : {Denorm::Preserve, Denorm::Flush}) {
    const auto add = [&](Operation operation, std::optional<uint64_t> constant) {
      const Variant v{
          .operation = operation, .width = width, .modes = {denorm}, .constant = constant, .trust_fma = true};
      fingerprint(function_for(normalized(v)), hash);
    };
    for (const Operation operation : operations) {
      if (operation->has(UsesFma)) add(operation, std::nullopt);
    }
    // One divisor for each of the constant recipes.
    for (const uint64_t divisor : {f.number(4, 0), f.number(15, 0), f.one() - 1}) add(div, divisor);
  }
  return hash.value();
}

}  // namespace divscale::ops
