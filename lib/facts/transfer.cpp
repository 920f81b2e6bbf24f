#include "facts/transfer.h"

#include <numeric>

namespace divscale::facts {
namespace {

using ops::Yields;
using softfloat::Known;

int significant_bits(const Format& f, bool is_product) { return (is_product ? 2 : 1) * f.precision(); }

// Tightens each bound with the other: a value of at least 2^least with limited precision has a bounded last place.
Facts at_least(const Format& f, int least, int quantum = -Facts::unbounded, bool is_product = false) {
  return {.least = std::max(least, quantum),
          .quantum = std::max(quantum, least + 1 - significant_bits(f, is_product)),
          .is_product = is_product};
}

// A factor is always rounded to the format, even if it is itself a product.
Facts bounds_of_product(const Format& f, const Facts& a, const Facts& b) {
  const int quantum = at_least(f, a.least, a.quantum).quantum + at_least(f, b.least, b.quantum).quantum;
  return at_least(f, a.least + b.least, quantum, true);
}

// A term x can cancel only against a term of at least half its size, and both are then multiples of that term's last
// place. So if x is not zero, x alone gives a lower bound for a nonzero sum.
Facts bounds_of_sum(const Format& f, const Facts& a, const Facts& b) {
  const int lost = significant_bits(f, a.is_product || b.is_product);
  const auto led_by = [&](const Facts& x, const Facts& other) {
    return x.is_nonzero ? x.least - lost : std::min(x.least - lost, other.least);
  };
  return at_least(f, std::max(led_by(a, b), led_by(b, a)), std::min(a.quantum, b.quantum));
}

// Assumes that no operand is subnormal. Returns no bounds where the device's instruction must not be used.
Facts bounds_of_result(Yields yields, const Format& f, std::span<const Facts> x) {
  switch (yields) {
    case Yields::Sum: return bounds_of_sum(f, x[0], x[1]);
    case Yields::Product: return bounds_of_product(f, x[0], x[1]);
    case Yields::ProductSum: {
      const Facts product = bounds_of_product(f, x[0], x[1]);
      // Below this, the controlled operation may round once where the device rounds twice.
      return product.least < least_normal(f) + 2 * f.precision() ? Facts() : bounds_of_sum(f, product, x[2]);
    }
    // A device may divide by multiplying with the reciprocal, and its quotients and roots may be slightly off.
    case Yields::Quotient: return at_least(f, x[0].least - x[1].ceiling - 1, -Facts::unbounded, true);
    case Yields::Root: return at_least(f, x[0].least / 2 - 2, -Facts::unbounded, true);
    // Drivers get the rounding of doubles wrong, for everyday values and zeros too.
    case Yields::WholeNumber: return f.width() == 64 ? Facts() : at_least(f, 0, 0);
    case Yields::Fraction:
      return f.width() == 64 ? Facts() : at_least(f, std::min(x[0].least, -f.precision()), x[0].quantum);
    case Yields::AnOperand:
    case Yields::Extreme:
    case Yields::Widened: {
      const Facts any = std::accumulate(x.begin(), x.end(), x[0], join);
      // An infinity is only just past the bound of its own format, and would be within that of a wider one.
      const int ceiling = any.ceiling > f.bias() + 1 ? Facts::unbounded : any.ceiling;
      return {any.least, any.quantum, ceiling, any.is_nonzero, false, any.is_product};
    }
    case Yields::Narrowed: return at_least(f, x[0].least, x[0].quantum);
    case Yields::Truth: return at_least(f, 0, 0);
    default: return {};
  }
}

// `all` is what is known of every float operand.
Known known_of_result(const ops::Variant& v, Known all, bool any_is_number) {
  const auto [ieee, dx10_clamp, fp16_ovfl] = v.modes.switches;
  switch (v.operation->yields) {
    case Yields::Sum:
    case Yields::Product:
    case Yields::ProductSum: return {.is_number = all.is_finite};
    case Yields::Scaled:
    case Yields::Narrowed: return {.is_number = all.is_number};
    case Yields::WholeNumber:
    case Yields::Normalized:
    case Yields::Widened: return {true, all.is_number, all.is_finite};
    case Yields::Fraction: return {all.is_flushed, all.is_finite, all.is_finite};
    case Yields::AnOperand: return all;
    // A minimum or maximum ignores a NaN operand, unless the NaN is signalling and the IEEE bit is set.
    case Yields::Extreme: return {all.is_flushed, all.is_number || (any_is_number && !ieee), all.is_finite};
    case Yields::Everyday: return {true, true, true};
    case Yields::Saturated: return {all.is_flushed, all.is_number || dx10_clamp, all.is_number || dx10_clamp};
    default: return {};
  }
}

}  // namespace

std::optional<Facts> result_clear_of_subnormals(ops::Operation operation, const Format& f, const Operands& x) {
  const std::span<const Facts> operands(x.data(), operation->arity());
  const auto is_clear = [&](const Facts& facts) { return is_no_subnormal(facts, f); };
  const auto is_normal = [&](const Facts& facts) { return is_clear(facts) && facts.is_nonzero; };
  // A subnormal compares with a normal number as zero does.
  const bool has_clear_operands =
      std::all_of(operands.begin(), operands.end(), is_clear) ||
      (operation->yields == Yields::Truth && std::any_of(operands.begin(), operands.end(), is_normal));
  const Facts result = has_clear_operands ? bounds_of_result(operation->yields, f, operands) : Facts();
  return is_clear(result) ? std::optional(result) : std::nullopt;
}

Facts result_of(const ops::Variant& v, const Operands& x) {
  const ops::Operation operation = v.operation;
  if (!is_float(operation->result)) return {};
  Known all = {true, true, true};
  bool any_is_number = false;
  for (size_t i = 0; i < operation->arity(); ++i) {
    const ops::Carrier carrier = operation->operands[i].carrier;
    if (!is_float(carrier)) continue;
    all = all & known_of(x[i], Format(width_of(carrier, v)));
    any_is_number |= x[i].is_number;
  }
  const Known known = known_of_result(v, all, any_is_number);

  const Format f(width_of(operation->result, v));
  Facts result = result_clear_of_subnormals(operation, Format(v.width), x).value_or(Facts());
  if (operation->yields == Yields::WholeNumber) result = at_least(f, 0, 0);
  if (!is_no_subnormal(result, f) && (known.is_flushed || flushes_result(v))) result = at_least(f, least_normal(f));
  if (known.is_finite) result.ceiling = std::min(result.ceiling, f.bias() + 1);
  result.is_number = known.is_number;
  // Code that relies on the device has an operand that is opaque or hidden, so its result is opaque. So is a
  // reciprocal, a root or a kernel of an opaque operand, since no compiler finds a constant in it.
  const bool is_long_unary = operation->has(ops::HasFastPath) && operation->arity() == 1;
  result.is_opaque = relies_on_device(v.method) || (is_long_unary && (x[0].is_opaque || hides_a_factor(v)));
  result.source = result.is_opaque ? Source::Lane : Source::Any;
  result.is_estimate = v.method == ops::Method::Fast && is_long_unary;
  result.is_settled = is_no_subnormal(result, f) || result.is_estimate ||
                      (v.method == ops::Method::Fast &&
                       (operation->has(ops::SumOrProduct) || operation->yields == ops::Yields::Extreme));
  return result;
}

}  // namespace divscale::facts
