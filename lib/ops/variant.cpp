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
          .method = v.method,
          .any_nan = v.any_nan,
          .scale_rules = v.scale_rules,
          .detail = v.detail,
          .may_be_reordered = v.may_be_reordered,
          .loses_specials = v.loses_specials,
          .on_host = v.on_host,
          .shares_code = v.knows_anything()};
}

// The subnormal modes that the exact recipe follows, or Undeclared if it ignores them. If only input flushing or only
// result flushing matters to the operation, that setting is used for both.
Denorms followed_denorms(const Variant& v) {
  const Operation operation = v.operation;
  // Fast code leaves subnormals to the device, but omod is turned off by a mode that keeps them.
  if (!operation->has(ReadsInputs | FlushesResults) || (v.method == Method::Fast && operation != omod))
    return Denorm::Undeclared;
  Denorms followed;
  for (Denorms left = v.modes.denorms; !left.is_empty(); left = left.rest()) {
    const bool inputs = flushes_inputs(left.first());
    const bool results = flushes_results(left.first());
    const Denorm denorm = softfloat::denorm_that_flushes(operation->has(ReadsInputs) ? inputs : results,
                                                         operation->has(FlushesResults) ? results : inputs);
    followed =
        followed | (operation->own_denorm != nullptr ? operation->own_denorm(setting_of(v).with(denorm)) : denorm);
  }
  return followed;
}

// To nearest, a conversion makes a zero of any subnormal of the wider format, flushed or not.
Denorms followed_wider_denorms(const Variant& v) {
  const bool shows = v.operation != narrow || v.modes.roundings != Rounding::NearestEven;
  if (!v.operation->has(ReadsWiderInputs) || !shows) return Denorm::Undeclared;
  Denorms followed;
  for (Denorms left = v.modes.wider_denorms; !left.is_empty(); left = left.rest())
    followed = followed | (flushes_inputs(left.first()) ? Denorm::Flush : Denorm::Preserve);
  return followed;
}

softfloat::Switches followed_switches(const Variant& v) {
  const auto [ieee, dx10_clamp, fp16_ovfl] = v.modes.switches;
  return {ieee || !v.operation->has(PassesNans), dx10_clamp || !v.operation->has(ReadsDx10Clamp),
          fp16_ovfl && v.operation->has(Overflows) && v.width == 16};
}

unsigned met_needs(const Variant& v) {
  const Denorms denorms = followed_denorms(v);
  const bool flushes = denorms == Denorm::Flush;
  const bool keeps = denorms == Denorm::Preserve || denorms == Denorm::Undeclared;
  const auto met_if = [](bool holds, Need need) { return holds ? unsigned{need} : 0; };
  return met_if(v.modes.roundings == Rounding::NearestEven || !v.operation->has(ReadsRounding), Nearest) |
         met_if((flushes || keeps) && !followed_switches(v).fp16_ovfl, Ordinary) | met_if(flushes, Flushing) |
         met_if(keeps, Keeping) | met_if(v.width != 16, Wide) | met_if(v.width == 32, Single) |
         met_if(v.width == 16, InSingles) | met_if(!v.has_floats, NoHalves) | met_if(!v.loses_specials, KeptSpecials) |
         HiddenFactor | Branch;
}

// Which facts about an operand would make the recipe shorter.
Known worth_knowing(const Variant& v) {
  if (v.method == Method::Controlled) return {.is_flushed = v.modes.denorms == Denorm::Flush};
  if (v.method == Method::Fast) return {};  // its results must not depend on what is known
  if (v.method <= Method::Guarded) {
    const bool mends_nans = !v.any_nan || v.modes.switches.ieee;
    return {v.method == Method::Flushed, mends_nans, mends_nans};
  }
  if (v.operation->has(HasFastPath) || v.method == Method::TrustFma) return {};
  // Sums and products in integers look for zeros, and so never flush an operand.
  const bool in_integers = v.operation->has(SumOrProduct) && v.method == Method::Portable;
  return {!in_integers, true, true};
}

std::optional<uint64_t> useful_constant(const Variant& v) {
  const std::optional<size_t> position = v.operation->foldable_operand();
  if (v.method == Method::Controlled || !v.constant || !position) return std::nullopt;
  if (const uint32_t bits = v.operation->operands[*position].selecting_bits) return *v.constant & bits;
  return v.operation->gains_from(setting_of(v), *v.constant) ? v.constant : std::nullopt;
}

// Names a fact with a bit mask of the operands that have it: "_normal5" means the first and the third.
std::string name_of_fact(const Variant& v, const char* name, bool Known::*fact) {
  unsigned operands = 0;
  for (size_t i = 0; i < v.known.size(); ++i) operands |= v.known[i].*fact ? 1U << i : 0;
  return operands != 0 ? name + std::to_string(operands) : "";
}

std::string name_of_method(const Variant& v) {
  std::string name;
  if (v.method == Method::TrustFma) name += v.hidden != 0 ? "_fma_apart" : "_fma";
  if (relies_on_device(v.method))
    name.append("_").append(recipes::name_of(v.method)).append(hiding_infix).append(std::to_string(v.hidden));
  if (v.multiplied != 0) name += "_multiplying" + std::to_string(v.multiplied);
  return name;
}

std::string name_of(const Variant& v) {
  static_assert(sizeof(Known) == 3 * sizeof(bool), "each field must be part of the name");
  const auto& [denorms, roundings, switches, wider_denorms] = v.modes;
  const bool is_controlled = v.method == Method::Controlled;
  std::string name(is_controlled ? controlled_prefix : "");
  name.append(v.operation->name).append(Format(v.width).suffix());
  if (is_controlled && denorms == Denorm::Undeclared) {
    name += "_unchanged";
  } else {
    name.append(denorms.is_mixed() ? "_by_entry" : suffix_of(denorms.first()));
    name.append(roundings.is_mixed() ? "_rounding_by_entry" : suffix_of(roundings.first()));
    name.append(suffix_of(switches));
    if (wider_denorms.has(Denorm::Flush)) name += wider_denorms.is_mixed() ? "_reading_by_entry" : "_reading_flushed";
  }
  if (v.scale_rules == recipes::ScaleRules::Manual) name += "_manual";
  if (v.may_be_reordered) name += "_cross";
  if (v.loses_specials) name += "_loose";
  if (!v.has_floats) name += "_words";
  name += name_of_method(v);
  if (v.any_nan) name += "_anynan";
  if (v.constant) name += "_by_" + hexadecimal(*v.constant);
  name += name_of_fact(v, "_normal", &Known::is_flushed) + name_of_fact(v, "_number", &Known::is_number) +
          name_of_fact(v, "_finite", &Known::is_finite);
  if (v.operation == compare) return name + '_' + recipes::relation_name(v.detail);
  return v.detail != 0 ? name + "_with_" + std::to_string(v.detail) : name;
}

// For code shared by entry points with different modes: branches on a global that holds the mode, and calls that mode's
// variant. After inlining, a driver keeps only the branch that is taken.
template <typename Enum>
NodePtr call_by_entry(const Variant& v, EnumSet<Enum> ModeSet::*field, size_t global,
                      const std::vector<NodePtr>& operands) {
  NodePtr result;
  for (EnumSet<Enum> left = v.modes.*field; !left.is_empty(); left = left.rest()) {
    Variant one = v;
    one.modes.*field = left.first();
    const NodePtr own = call(function_for(one), operands);
    const emit::Bool is_chosen = emit::Uint(emit::global(global)) == (one.modes.*field).bits();
    result = result ? make(emit::Primitive::Branch, own->type, {is_chosen.node, own, result}) : own;
  }
  return result;
}

emit::Type type_of(Carrier carrier, const Variant& v) {
  return carrier == Carrier::Flag ? emit::Type::Bool : Format(width_of(carrier, v)).bits_type();
}

// Mixes x with the opaque zero. Each operand position uses a different instruction, so that a driver cannot recognise
// `x < x` or `min(x, x)`. Plain arithmetic has no such rewrites, so it uses one form, which a driver computes once.
emit::Bits hide(const Variant& v, size_t position, const emit::Bits& x) {
  const emit::Uint zero(emit::global(recipes::opaque_zero_global));
  const size_t form = v.operation->has(Plain) ? 0 : position;
  const emit::Uint top = form == 0 ? x.top() + zero : form == 1 ? x.top() ^ zero : x.top() - zero;
  return x.size() == 1 ? emit::Bits(top) : emit::Bits(x[0], top);
}

Input read_operand(const Variant& v, const Setting& setting, size_t position, const NodePtr& parameter) {
  const Carrier carrier = v.operation->operands[position].carrier;
  if (carrier == Carrier::Flag) return {parameter, {}};
  if (v.constant && v.operation->foldable_operand() == position)
    return {constant(parameter->type, *v.constant), v.known[position]};
  emit::Bits bits = emit::Bits::from_node(parameter);
  if ((v.hidden >> position & 1) != 0) bits = hide(v, position, bits);
  if ((v.multiplied >> position & 1) != 0) {
    const Format& f = setting.format;
    bits = Format::as_bits(f.as_float(bits) * f.as_float(hide(v, position, emit::Bits(f.one()).resized(f.words()))));
  }
  // A half's carrier may have anything in its upper bits.
  softfloat::Real value(bits & Format(width_of(carrier, v)).all_bits(), v.known[position]);
  const bool flushes_first = v.method == Method::Controlled || v.method == Method::Flushed;
  if (flushes_first && carrier == Carrier::Float) value = setting.read(value);
  if (carrier == Carrier::Wider && v.modes.wider_denorms == Denorm::Flush) value = Format(v.detail).flushed(value);
  return {value.node(), value.known};
}

NodePtr build(const Variant& v, const std::vector<NodePtr>& parameters) {
  if (v.modes.roundings.is_mixed()) return call_by_entry(v, &ModeSet::roundings, rounding_global(v.width), parameters);
  if (v.modes.denorms.is_mixed()) return call_by_entry(v, &ModeSet::denorms, denorm_global(v.width), parameters);
  if (v.modes.wider_denorms.is_mixed())
    return call_by_entry(v, &ModeSet::wider_denorms, denorm_global(v.detail), parameters);
  const Setting setting = setting_of(v);
  std::vector<Input> operands;
  operands.reserve(parameters.size());
  for (const NodePtr& parameter : parameters) operands.push_back(read_operand(v, setting, operands.size(), parameter));
  const bool has_no_mode = v.method == Method::Controlled && v.modes.denorms == Denorm::Undeclared;
  return (has_no_mode ? v.operation->own.unchanged : implementation_of(v)->recipe)(setting, operands);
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

const Implementation* implementation_of(const Variant& v) {
  Method listed = v.method == Method::Flushed ? Method::Native : v.method;
  if (listed == Method::Controlled && !v.operation->has(listed)) listed = Method::Portable;
  for (const Implementation& each : v.operation->implementations) {
    if (each.method == listed && each.recipe != nullptr && ((each.needs | needs_of(v.method)) & ~met_needs(v)) == 0)
      return &each;
  }
  return nullptr;
}

Variant normalized(Variant v) {
  const Operation operation = v.operation;
  const bool is_exact = v.method != Method::Controlled;
  if (!operation->has(ReadsScaleRules)) v.scale_rules = recipes::ScaleRules::Hardware;
  if (!operation->has(ReadsRounding)) v.modes.roundings = Rounding::NearestEven;
  v.has_floats = !has_need(v, InSingles) && (v.has_floats || !is_exact || !operation->has(UsesFloats));
  v.loses_specials &= v.method == Method::Fast;
  v.may_be_fast = v.must_be_portable = false;
  v.may_be_reordered = v.may_be_reordered && (!is_exact || operation->has(UsesFloats) ||
                                              operation->has(Method::TrustFma) || operation->own.exact_step);
  v.any_nan &= is_exact && operation->has(PassesNans);
  v.modes.switches = followed_switches(v);
  v.modes.wider_denorms = followed_wider_denorms(v);
  if (is_exact) {
    v.modes.denorms = followed_denorms(v);
  } else if (v.modes.denorms.is_mixed()) {
    v.modes.denorms = Denorms(Denorm::Undeclared) | Denorm::Preserve | Denorm::Flush;
  }
  const Known useful = worth_knowing(v);
  for (Known& known : v.known) known = known & useful;
  v.constant = useful_constant(v);
  return v;
}

bool has_need(const Variant& v, Need need) {
  const Implementation* implementation =
      v.method != Method::Portable && v.method != Method::Controlled ? implementation_of(v) : nullptr;
  return implementation != nullptr && ((implementation->needs | needs_of(v.method)) & need) != 0;
}

unsigned device_width(const Variant& v) { return v.width == 16 && has_need(v, InSingles) ? 32 : v.width; }

bool hides_a_factor(const Variant& v) { return v.method == Method::TrustFma && has_need(v, HiddenFactor); }

bool flushes_result(const Variant& v) {
  if (v.method == Method::Controlled) return v.modes.denorms == Denorm::Flush;
  return v.method != Method::Fast && !v.operation->has(MayPassSubnormal) &&
         (Denorms(Denorm::Flush) | Denorm::FlushResults).has(followed_denorms(v));
}

emit::Function function_for(const Variant& v) {
  emit::Function function{name_of(v), type_of(v.operation->result, v), {}, [v](const std::vector<NodePtr>& parameters) {
                            return build(v, parameters);
                          }};
  function.relies_on_device = relies_on_device(v.method);
  function.is_one_off = v.constant && v.operation->gains_from != nullptr;
  for (size_t i = 0; i < v.operation->arity(); ++i) {
    function.parameters.push_back(type_of(v.operation->operands[i].carrier, v));
  }
  return function;
}

}  // namespace divscale::ops
