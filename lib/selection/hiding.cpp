#include "selection/hiding.h"

namespace divscale::selection {
namespace {

using ops::Method;
using ops::Variant;

// Whether x is a constant of moderate size other than 1 or -1. Drivers rewrite those only in ways that keep the result.
bool is_everyday(const facts::Facts& x, const softfloat::Format& f) {
  const uint64_t magnitude = x.constant.value_or(0) & (f.sign_bit() - 1);
  return magnitude != f.one() && magnitude >= f.power_of_two(-f.bias() / 4) &&
         magnitude <= f.power_of_two(f.bias() / 4);
}

// Drivers also break SignedZeroInfNanPreserve on what is made of constants: Mesa 22 drops a product with a zero, and
// NVIDIA loses the sign in a choice of -0 or -1. So only values that are hardly ever constants are spared.
void hide_likely_constants(Variant& v, const facts::Operands& x) {
  const softfloat::Format f(v.width);
  for (size_t i = 0; i < v.operation->arity(); ++i) {
    const bool is_suspect = v.method == Method::TrustIeee || x[i].source == facts::Source::Any;
    if (is_suspect && !x[i].is_opaque && !is_everyday(x[i], f)) v.hidden |= 1U << i;
  }
}

// NoContraction keeps sums and products apart, so only constants matter: a driver would fold two of them, and drop a
// 1 or a 0. So one of the first two operands must be opaque. If the other may be that 1 or 0, the opaque one passes
// unchanged, which shows only if it is a subnormal that the device would have flushed.
void hide_for_plain_arithmetic(Variant& v, const facts::Operands& x) {
  const softfloat::Format f(v.width);
  const bool may_flush = v.method == Method::Fast || (v.method == Method::Native && flushes_result(v));
  hide_likely_constants(v, x);
  if (v.may_be_reordered) return;  // so its results are not invariant anyway
  const auto is_unknown = [&](size_t i) { return x[i].is_opaque || (v.hidden >> i & 1) != 0; };
  const auto is_safe = [&](size_t i) {
    return !may_flush || x[i].is_settled || is_no_subnormal(x[i], f) || is_unknown(1 - i) || is_everyday(x[1 - i], f);
  };
  if ((is_unknown(0) && is_safe(0)) || (is_unknown(1) && is_safe(1))) return;
  if (x[0].is_opaque || x[1].is_opaque) {
    v.hidden |= x[0].is_opaque ? 2 : 1;
    return;
  }
  // A driver hides a value once for all its readers. A uniform would lose its cheaper register.
  const bool may_multiply = v.any_nan && !v.loses_specials;
  const auto merit = [&](size_t i) {
    return std::tuple(is_unknown(i), x[i].constant.has_value(), may_multiply || is_safe(i), x[i].source, x[i].readers);
  };
  const size_t chosen = merit(1) > merit(0) ? 1 : 0;
  // A half takes several instructions to reach its bits.
  if (is_safe(chosen) && (v.width != 16 || !may_multiply || x[chosen].constant)) {
    v.hidden |= 1U << chosen;
  } else if (may_multiply) {
    v.multiplied = static_cast<uint8_t>(1U << chosen);  // the product is opaque, and flushed as the device flushes
  } else {
    v.hidden |= 3;
  }
}

// Whether the driver may see this operand unhidden. `shown` has a bit for each earlier operand that is not hidden.
bool may_show(const Variant& v, const facts::Operands& x, size_t position, unsigned shown) {
  const ops::Operation operation = v.operation;
  const ops::Operand& operand = operation->operands[position];
  if (operand.selecting_bits != 0) return true;
  // A driver may take the unpacking of a packed half for the identity.
  if (has_need(v, ops::InSingles)) return operand.carrier == ops::Carrier::Wider && x[position].is_opaque;
  // It may also join two of its estimates, as a reciprocal and a root.
  if (operation->has(ops::HasFastPath) || operation == ops::omod)
    return x[position].is_opaque && !x[position].is_estimate;
  // Unary operations and legacy products compare their operands with constants, which a driver could fold by their
  // range. That goes wrong only on subnormals and the sign of a zero, which Fast code leaves to the device.
  if (operation->arity() == 1 || operation->has(ops::SumOrProduct))
    return (v.method == Method::Fast || (operation == ops::saturate && x[position].is_settled)) &&
           x[position].is_opaque;
  if (!is_float(operand.carrier)) return operation != ops::dot2 && x[position].constant.value_or(0) != 0;
  // A driver cannot simplify a comparison from one side's range or origin while the other side is hidden.
  return x[position].is_opaque && shown == 0;
}

}  // namespace

void hide_operands(Variant& v, const facts::Operands& x) {
  v.hidden = v.multiplied = 0;
  if (hides_a_factor(v)) v.hidden = x[0].is_opaque || x[1].is_opaque ? 0 : 1;
  if (!relies_on_device(v.method)) return;
  if (v.operation->has(ops::Plain) && !has_need(v, ops::InSingles)) return hide_for_plain_arithmetic(v, x);
  if (v.method == Method::Fast && v.operation->yields == ops::Yields::Extreme) return;  // its recipe hides the result
  unsigned shown = 0;
  for (size_t i = 0; i < v.operation->arity(); ++i) {
    if (may_show(v, x, i, shown)) {
      shown |= 1U << i;
    } else {
      v.hidden |= 1U << i;
    }
  }
}

}  // namespace divscale::selection
