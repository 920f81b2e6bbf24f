#include "recipes/controlled.h"

#include "recipes/compare.h"
#include "recipes/divide.h"
#include "recipes/multiply_add.h"
#include "recipes/round.h"
#include "recipes/subnormal.h"
#include "recipes/unpacked.h"

namespace divscale::recipes {
namespace {

using emit::Primitive;

// The operations under one mode. Most run the device's instruction, test the exponent fields of its operands and its
// result, and compute again in integers if they show a subnormal.
class Controlled {
 public:
  Controlled(const Setting& setting, Bool has_mode) : s_(setting), f_(setting.format), has_mode_(std::move(has_mode)) {}

  // For the operations whose exact recipes have no branch and cost no more than a test.
  Bits exactly(const Bits& exact, const Float& native) const { return select(has_mode_, exact, bits(native)); }

  // A sum is zero without underflow only if the magnitudes are equal.
  Bits add(const Bits& a, const Bits& b, bool subtracts) const {
    const Bits addend = subtracts ? b ^ f_.sign_bit() : b;
    if (emit::is_constant(s_.flush.node, 1)) return add_flushing(s_.flushed(a), s_.flushed(addend));
    const Bits native = bits(subtracts ? real(a) - real(b) : real(a) + real(b));
    const Bool underflows = f_.is_zero_or_subnormal(native) && f_.magnitude(a) != f_.magnitude(b);
    return mend(any_subnormal({a, b}) || underflows, add_general(f_, s_.flushed(a), s_.flushed(addend)), native);
  }

  Bits multiply(const Bits& a, const Bits& b) const {
    const Bits native = bits(real(a) * real(b));
    const Bool underflows = may_underflow(native) && !f_.is_zero(a) && !f_.is_zero(b);
    return mend(any_subnormal({a, b}) || underflows, multiply_general(f_, s_.flushed(a), s_.flushed(b)), native);
  }

  Bits divide(const Bits& n, const Bits& d) const {
    const Bits native = bits(real(n) / real(d));
    const Bool underflows = may_underflow(native) && !f_.is_zero(n);
    return mend(any_subnormal({n, d}) || underflows, divide_general(f_, s_.flushed(n), s_.flushed(d)), native);
  }

  // A device may round the product on its own. It can then flush it, or leave that rounding's error where the true sum
  // is subnormal; but a sum can only be if the exact product's last place is.
  Bits multiply_add(const Bits& a, const Bits& b, const Bits& c) const {
    const Bits native = bits(fma(real(a), real(b), real(c)));
    const Int product_exponent = f_.exponent(a) + f_.exponent(b) - f_.bias();
    const Bool cancels = f_.exponent(native) <= max(f_.exponent(c) - f_.fraction_bits(), 0) + 1;
    const Bool underflows = product_exponent <= select(cancels, Int(2 * f_.precision()), Int(0));
    return mend(any_subnormal({a, b, c}) || (underflows && !f_.is_zero(a) && !f_.is_zero(b)),
                multiply_add_general(f_, s_.flushed(a), s_.flushed(b), s_.flushed(c), 0), native);
  }

  Bits extreme(Primitive which, const Bits& a, const Bits& b) const {
    const auto exact = which == Primitive::FloatMin ? minimum : maximum;
    const Float native(emit::make(which, f_.float_type(), {real(a).node, real(b).node}));
    return exactly(exact(f_, s_.flushed(a), s_.flushed(b)), native);
  }

  Bool compare(unsigned relation, const Bits& a, const Bits& b) const {
    const auto less = [&](const Bits& x, const Bits& y) {
      return select(has_mode_, is_less(f_, s_.flushed(x), s_.flushed(y)), real(x) < real(y));
    };
    return holds(f_, relation, a, b, less(a, b), less(b, a));
  }

  Bits square_root(const Bits& x) const {
    return mend(f_.is_subnormal(x), select(s_.flush, f_.sign(x), square_root_of_subnormal(f_, x)),
                bits(apply(Primitive::Sqrt, real(x))));
  }

  // Devices multiply by 2^k, which may itself be out of range. Adding k to the exponent field is no dearer.
  Bits scale(const Bits& x, const Int& k) const {
    const auto is_normal = [&](const Int& exponent) {
      return as_uint(exponent - 1) < Uint(static_cast<uint32_t>(f_.special_exponent() - 1));
    };
    const Bool stays_normal = is_normal(f_.exponent(x)) && is_normal(f_.exponent(x) + k);
    const Bits moved = select(stays_normal, x + (Bits(as_uint(k)).resized(f_.words()) << f_.fraction_bits()), x);
    const Float native(emit::make(Primitive::Ldexp, f_.float_type(), {real(x).node, k.node}));
    return mend(!stays_normal && !f_.is_zero(x), scale_by(f_, s_.flushed(x), k), exactly(moved, native));
  }

  Bits widen(const Format& to, const Bits& x) const {
    return branch(has_mode_ && f_.is_subnormal(x), widen_subnormal(f_, to, s_.flushed(x)), convert(real(x), to));
  }

  Bits narrow(const Format& from, const Bits& x) const {
    const Bool underflows = from.exponent(x) <= from.bias() - f_.bias() && !from.is_zero(x);
    return mend(underflows, narrow_finite(from, f_, x), convert(from.as_float(x), f_));
  }

 private:
  Float real(const Bits& x) const { return f_.as_float(x); }
  static Bits bits(const Float& x) { return Format::as_bits(x); }

  static Bits convert(const Float& x, const Format& to) {
    return bits(Float(emit::make(Primitive::FloatConvert, to.float_type(), {x.node})));
  }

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

  // The lowest normal exponent counts too, since a device's error may carry a subnormal there.
  Bool may_underflow(const Bits& result) const { return (result & (f_.infinity() - f_.smallest_normal())) == 0; }

  Bits mend(const Bool& suspect, const Bits& preserving, const Bits& native) const {
    return branch(has_mode_ && suspect, s_.flushed(preserving), native);
  }

  Setting s_;
  Format f_;
  Bool has_mode_;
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

emit::NodePtr build_controlled(const ControlledRecipe& recipe, const std::vector<emit::NodePtr>& parameters) {
  const auto runs_under = [&](uint8_t mode) {
    return recipe.modes.is_mixed() ? Uint(parameters.back()) == mode : Bool(recipe.modes.has(mode));
  };
  const Format f(recipe.width);
  const Setting s{f, runs_under(ModeSet::flush), false};
  const Controlled c(s, !runs_under(ModeSet::undeclared));
  std::vector<Bits> x;
  for (size_t i = 0; i < operand_count(recipe.operation); ++i) {
    x.push_back(operand_format(recipe, i).from_parameter(parameters[i]));
  }
  const auto native = [&](Primitive primitive) { return apply(primitive, f.as_float(x[0])); };

  switch (recipe.operation) {
    case Operation::Add: return c.add(x[0], x[1], false).node();
    case Operation::Subtract: return c.add(x[0], x[1], true).node();
    case Operation::Mul: return c.multiply(x[0], x[1]).node();
    case Operation::Div: return c.divide(x[0], x[1]).node();
    case Operation::Fma: return c.multiply_add(x[0], x[1], x[2]).node();
    case Operation::Negate: return c.exactly(s.flushed(x[0]) ^ f.sign_bit(), native(Primitive::FloatNegate)).node();
    case Operation::Abs: return c.exactly(f.magnitude(s.flushed(x[0])), native(Primitive::FloatAbs)).node();
    case Operation::Floor: return c.exactly(round_down(s, x[0]), native(Primitive::Floor)).node();
    case Operation::Ceil: return c.exactly(round_up(s, x[0]), native(Primitive::Ceil)).node();
    case Operation::Trunc: return c.exactly(round_toward_zero(f, x[0]), native(Primitive::Trunc)).node();
    case Operation::Round:
    case Operation::RoundEven: return c.exactly(round_ties_even(f, x[0]), native(Primitive::RoundEven)).node();
    case Operation::Fract: return c.exactly(fraction(s, x[0]), native(Primitive::Fract)).node();
    case Operation::Min: return c.extreme(Primitive::FloatMin, x[0], x[1]).node();
    case Operation::Max: return c.extreme(Primitive::FloatMax, x[0], x[1]).node();
    case Operation::Clamp:
      return c.extreme(Primitive::FloatMin, c.extreme(Primitive::FloatMax, x[0], x[1]), x[2]).node();
    case Operation::Compare: return c.compare(recipe.variant, x[0], x[1]).node;
    case Operation::Sqrt: return c.square_root(x[0]).node();
    case Operation::Ldexp: return c.scale(x[0], limited_exponent(x[1], recipe.variant)).node();
    case Operation::Widen: return c.widen(Format(recipe.variant), x[0]).node();
    case Operation::Narrow: return c.narrow(Format(recipe.variant), x[0]).node();
    default: return nullptr;  // the markers' own operations, which no device has
  }
}

}  // namespace

emit::Function function_for(const ControlledRecipe& recipe) {
  const Format f(recipe.width);
  emit::Function function{
      std::string(controlled_prefix).append(name_of(recipe.operation)).append(f.suffix()).append(recipe.modes.suffix()),
      f.bits_type(),
      {},
      [recipe](const std::vector<emit::NodePtr>& parameters) { return build_controlled(recipe, parameters); }};
  for (size_t i = 0; i < operand_count(recipe.operation); ++i) {
    function.parameters.push_back(operand_format(recipe, i).bits_type());
  }
  if (recipe.modes.is_mixed()) function.parameters.push_back(emit::Type::Word);

  if (recipe.operation == Operation::Widen) function.result = Format(recipe.variant).bits_type();
  if (recipe.operation == Operation::Compare) {
    function.result = emit::Type::Bool;
    function.name += '_' + relation_name(recipe.variant);
  } else if (recipe.variant != 0) {
    function.name += "_with_" + std::to_string(recipe.variant);
  }
  return function;
}

}  // namespace divscale::recipes
