#include "recipes/controlled.h"

#include <array>

#include "recipes/by_entry.h"
#include "recipes/compare.h"
#include "recipes/convert.h"
#include "recipes/divide.h"
#include "recipes/multiply_add.h"
#include "recipes/square_root.h"
#include "recipes/to_integer.h"
#include "recipes/unpacked.h"

namespace divscale::recipes {
namespace {

using emit::Primitive;

Bits bits(const Float& x) { return Format::as_bits(x); }

Bits convert(const Float& x, const Format& to) {
  return bits(Float(emit::make(Primitive::FloatConvert, to.float_type(), {x.node})));
}

// The operations under one mode. Most run the device's instruction, and compute again in integers where the operands'
// exponent fields show that a subnormal may be involved. The device's result takes no part in that test: a driver may
// take it to be undefined, if it overflows or comes of a flushed divisor.
class Controlled {
 public:
  explicit Controlled(const Setting& setting) : s_(setting), f_(setting.format) {}

  // A sum is subnormal only if the last places of both terms are.
  Bits add(const Bits& a, const Bits& b, bool subtracts) const {
    const Bits addend = subtracts ? b ^ f_.sign_bit() : b;
    if (s_.mode.flushes()) return add_flushing(s_.read(a), s_.read(addend));
    const Bool underflows = max(f_.exponent(a), f_.exponent(b)) <= f_.precision() && are_nonzero(a, b);
    return branch(any_subnormal({a, b}) || underflows, add_general(s_, a, addend),
                  bits(subtracts ? real(a) - real(b) : real(a) + real(b)));
  }

  Bits multiply(const Bits& a, const Bits& b) const {
    const Bool underflows = product_exponent(a, b) <= 0 && are_nonzero(a, b);
    return branch(any_subnormal({a, b}) || underflows, multiply_general(s_, s_.read(a), s_.read(b)),
                  bits(real(a) * real(b)));
  }

  // A device's error may carry the lowest normal exponent into the subnormals, and it may flush a reciprocal.
  Bits divide(const Bits& n, const Bits& d) const {
    const Bool underflows = f_.exponent(n) - f_.exponent(d) + f_.bias() <= 2 || f_.exponent(d) >= 2 * f_.bias() - 1;
    return branch(any_subnormal({n, d}) || (underflows && !f_.is_zero(n)), divide_general(s_, s_.read(n), s_.read(d)),
                  bits(real(n) / real(d)));
  }

  // A device may round the product on its own. It can then flush it, or leave that rounding's error where the true sum
  // is subnormal; but a sum can only be if the exact product's last place is, and c is near enough to cancel it.
  Bits multiply_add(const Bits& a, const Bits& b, const Bits& c) const {
    const Int product = product_exponent(a, b);
    const Bool may_cancel = product <= 2 * f_.precision() && as_uint(f_.exponent(c) - product + 1) < Uint(4);
    return branch(any_subnormal({a, b, c}) || ((product <= 0 || may_cancel) && are_nonzero(a, b)),
                  multiply_add_general(s_, s_.read(a), s_.read(b), s_.read(c), 0),
                  bits(fma(real(a), real(b), real(c))));
  }

  Bool compare(unsigned relation, const Bits& a, const Bits& b) const {
    return holds(f_, relation, a, b, is_less(f_, s_.read(a), s_.read(b)), is_less(f_, s_.read(b), s_.read(a)));
  }

  Bits square_root(const Bits& x) const {
    return branch(f_.is_subnormal(x), square_root_of_subnormal(s_, x), bits(apply(Primitive::Sqrt, real(x))));
  }

  // Devices multiply by 2^k, which may itself be out of range. Adding k to the exponent field is no dearer.
  Bits scale(const Bits& x, const Int& k) const {
    const auto is_normal = [&](const Int& exponent) {
      return as_uint(exponent - 1) < Uint(static_cast<uint32_t>(f_.special_exponent() - 1));
    };
    const Bool stays_normal = is_normal(f_.exponent(x)) && is_normal(f_.exponent(x) + k);
    const Bits moved = select(stays_normal, x + (Bits(as_uint(k)).resized(f_.words()) << f_.fraction_bits()), x);
    return branch(!stays_normal && !f_.is_zero(x), scale_by(s_, s_.read(x), k), moved);
  }

  Bits widen(const Format& to, const Bits& x) const {
    return branch(f_.is_subnormal(x), widen_subnormal(f_, to, s_.read(x)), convert(real(x), to));
  }

  Bits narrow(const Format& from, const Bits& x) const {
    const Bool underflows = from.exponent(x) <= from.bias() - f_.bias() && !from.is_zero(x);
    return branch(underflows, narrow_finite(from, s_, x), convert(from.as_float(x), f_));
  }

 private:
  Float real(const Bits& x) const { return f_.as_float(x); }
  Bool are_nonzero(const Bits& a, const Bits& b) const { return !f_.is_zero(a) && !f_.is_zero(b); }

  // The product's exponent field is this or the next.
  Int product_exponent(const Bits& a, const Bits& b) const { return f_.exponent(a) + f_.exponent(b) - f_.bias(); }

  // A subnormal sum is exact, so none rounds up to a normal number, and all that a device may lose is the sign.
  Bits add_flushing(const Bits& a, const Bits& b) const {
    const Bits sum = bits(real(a) + real(b));
    const Bits leading =
        select(f_.magnitude(a) == f_.magnitude(b), a & b, select(f_.magnitude(a) < f_.magnitude(b), b, a));
    return select(f_.is_zero_or_subnormal(sum), f_.sign(leading), sum);
  }

  Bool any_subnormal(std::initializer_list<Bits> operands) const {
    Bool any = false;
    for (const Bits& x : operands) any = any || f_.is_subnormal(x);
    return any;
  }

  Setting s_;
  Format f_;
};

// A signed integer of any width, limited to where it already takes every float out of range.
Int limited_exponent(const Bits& k, unsigned width) {
  constexpr int limit = 1 << 12;
  const Int low = width == 16 ? as_int((k[0] & 0xffff) ^ 0x8000) - 0x8000 : as_int(k[0]);
  const Bool fits = Bool(width != 64) || k[1] + (k[0] >> 31) == 0;
  return select(fits, clamp(low, -limit, limit), select(as_int(k[1]) < 0, Int(-limit), Int(limit)));
}

Format operand_format(const ControlledRecipe& recipe, size_t index) {
  const bool is_variant = recipe.operation == Operation::Narrow || (recipe.operation == Operation::Ldexp && index == 1);
  return Format(is_variant ? recipe.variant : recipe.width);
}

emit::NodePtr under_mode(const ControlledRecipe& recipe, FloatMode mode, const std::vector<Bits>& x) {
  const Format f(recipe.width);
  const Setting s{f, mode};
  const Controlled c(s);
  switch (recipe.operation) {
    case Operation::Add: return c.add(x[0], x[1], false).node();
    case Operation::Subtract: return c.add(x[0], x[1], true).node();
    case Operation::Mul: return c.multiply(x[0], x[1]).node();
    case Operation::Div: return c.divide(x[0], x[1]).node();
    case Operation::Fma: return c.multiply_add(x[0], x[1], x[2]).node();
    case Operation::Negate: return (s.read(x[0]) ^ f.sign_bit()).node();
    case Operation::Abs: return f.magnitude(s.read(x[0])).node();
    case Operation::Floor: return round_down(s, x[0]).node();
    case Operation::Ceil: return round_up(s, x[0]).node();
    case Operation::Trunc: return round_toward_zero(f, x[0]).node();
    case Operation::Round:
    case Operation::RoundEven: return round_ties_even(f, x[0]).node();
    case Operation::Fract: return fraction(s, x[0]).node();
    case Operation::Min: return minimum(f, s.read(x[0]), s.read(x[1])).node();
    case Operation::Max: return maximum(f, s.read(x[0]), s.read(x[1])).node();
    case Operation::Clamp: return minimum(f, maximum(f, s.read(x[0]), s.read(x[1])), s.read(x[2])).node();
    case Operation::Compare: return c.compare(recipe.variant, x[0], x[1]).node;
    case Operation::Sqrt: return c.square_root(x[0]).node();
    case Operation::Ldexp: return c.scale(x[0], limited_exponent(x[1], recipe.variant)).node();
    case Operation::Widen: return c.widen(Format(recipe.variant), x[0]).node();
    case Operation::Narrow: return c.narrow(Format(recipe.variant), x[0]).node();
    default: return nullptr;  // the markers' own operations, which no device has
  }
}

// For an entry point that has no mode.
emit::NodePtr as_the_device_does(const ControlledRecipe& recipe, const std::vector<Bits>& x) {
  const Format f(recipe.width);
  const auto real = [&](size_t i) { return operand_format(recipe, i).as_float(x[i]).node; };
  const auto of = [&](Primitive primitive, std::vector<emit::NodePtr> operands) {
    return emit::make(primitive, f.float_type(), std::move(operands));
  };
  const auto result = [&](Primitive primitive, std::vector<emit::NodePtr> operands) {
    return bits(Float(of(primitive, std::move(operands)))).node();
  };
  switch (recipe.operation) {
    case Operation::Add: return result(Primitive::FloatAdd, {real(0), real(1)});
    case Operation::Subtract: return result(Primitive::FloatSubtract, {real(0), real(1)});
    case Operation::Mul: return result(Primitive::FloatMultiply, {real(0), real(1)});
    case Operation::Div: return result(Primitive::FloatDivide, {real(0), real(1)});
    case Operation::Fma: return result(Primitive::Fma, {real(0), real(1), real(2)});
    case Operation::Negate: return result(Primitive::FloatNegate, {real(0)});
    case Operation::Abs: return result(Primitive::FloatAbs, {real(0)});
    case Operation::Floor: return result(Primitive::Floor, {real(0)});
    case Operation::Ceil: return result(Primitive::Ceil, {real(0)});
    case Operation::Trunc: return result(Primitive::Trunc, {real(0)});
    case Operation::Round:
    case Operation::RoundEven: return result(Primitive::RoundEven, {real(0)});
    case Operation::Fract: return result(Primitive::Fract, {real(0)});
    case Operation::Min: return result(Primitive::FloatMin, {real(0), real(1)});
    case Operation::Max: return result(Primitive::FloatMax, {real(0), real(1)});
    case Operation::Clamp: return result(Primitive::FloatMin, {of(Primitive::FloatMax, {real(0), real(1)}), real(2)});
    case Operation::Compare:
      return holds(f, recipe.variant, x[0], x[1], Float(real(0)) < Float(real(1)), Float(real(1)) < Float(real(0)))
          .node;
    case Operation::Sqrt: return result(Primitive::Sqrt, {real(0)});
    case Operation::Ldexp: return result(Primitive::Ldexp, {real(0), limited_exponent(x[1], recipe.variant).node});
    case Operation::Widen: return convert(Float(real(0)), Format(recipe.variant)).node();
    case Operation::Narrow: return convert(Float(real(0)), f).node();
    default: return nullptr;
  }
}

std::string name_with(const ControlledRecipe& recipe, std::string_view mode) {
  std::string name = std::string(controlled_prefix)
                         .append(name_of(recipe.operation))
                         .append(Format(recipe.width).suffix())
                         .append(mode);
  if (recipe.operation == Operation::Compare) return name + '_' + relation_name(recipe.variant);
  return recipe.variant != 0 ? name + "_with_" + std::to_string(recipe.variant) : name;
}

emit::Function function_under(const ControlledRecipe& recipe, std::optional<FloatMode> mode) {
  emit::Function function{
      name_with(recipe, mode ? mode->suffix() : "_native"), Format(recipe.width).bits_type(), {}, {}};
  if (recipe.operation == Operation::Widen) function.result = Format(recipe.variant).bits_type();
  if (recipe.operation == Operation::Compare) function.result = emit::Type::Bool;
  for (size_t i = 0; i < operand_count(recipe.operation); ++i) {
    function.parameters.push_back(operand_format(recipe, i).bits_type());
  }
  function.body = [recipe, mode](const std::vector<emit::NodePtr>& parameters) {
    std::vector<Bits> x;
    for (size_t i = 0; i < parameters.size(); ++i) x.push_back(operand_format(recipe, i).from_parameter(parameters[i]));
    return mode ? under_mode(recipe, *mode, x) : as_the_device_does(recipe, x);
  };
  return function;
}

emit::Function function_rounding(const ControlledRecipe& recipe, Rounding rounding) {
  const std::array<std::pair<uint8_t, std::optional<FloatMode>>, 3> modes = {{
      {ModeSet::undeclared, std::nullopt},
      {ModeSet::preserve, FloatMode{Denorm::Preserve, rounding}},
      {ModeSet::flush, FloatMode{Denorm::Flush, rounding}},
  }};
  std::vector<Choice> choices;
  // All three, so that one name stands for one function.
  for (const auto& [code, mode] : modes) {
    if (recipe.modes.is_mixed() || recipe.modes.has(code)) choices.push_back({code, function_under(recipe, mode)});
  }
  return by_entry(name_with(recipe, rounding == Rounding::TowardZero ? "_by_entry_rtz" : "_by_entry"),
                  std::move(choices));
}

}  // namespace

emit::Function function_for(const ControlledRecipe& recipe) {
  const bool truncates = recipe.roundings.has(RoundingSet::toward_zero);
  if (!recipe.roundings.is_mixed())
    return function_rounding(recipe, truncates ? Rounding::TowardZero : Rounding::NearestEven);
  return by_entry(name_with(recipe, std::string(recipe.modes.suffix()) + "_rounding_by_entry"),
                  {{RoundingSet::nearest_even, function_rounding(recipe, Rounding::NearestEven)},
                   {RoundingSet::toward_zero, function_rounding(recipe, Rounding::TowardZero)}});
}

}  // namespace divscale::recipes
