#include "analysis/bound.h"

#include <algorithm>
#include <bit>

namespace divscale::analysis {
namespace {

using ops::Magnitude;

int least_normal(const Format& f) { return 1 - f.bias(); }

int significant_bits(const Format& f, bool is_product) { return (is_product ? 2 : 1) * f.precision(); }

// A value with few significant bits that is not small has no small last place.
Bound at_least(const Format& f, int least, int quantum = -Bound::unknown, bool is_product = false) {
  Bound bound;
  bound.least = std::max(least, quantum);
  bound.quantum = std::max(quantum, least + 1 - significant_bits(f, is_product));
  bound.is_product = is_product;
  return bound;
}

// Factors are always rounded.
Bound bound_of_product(const Format& f, const Bound& a, const Bound& b) {
  const int quantum = at_least(f, a.least, a.quantum).quantum + at_least(f, b.least, b.quantum).quantum;
  return at_least(f, a.least + b.least, quantum, true);
}

// A term x cancels only against one of at least half its size, and both then are multiples of that one's last place.
// So where x is not zero, x alone bounds the sum.
Bound bound_of_sum(const Format& f, const Bound& a, const Bound& b) {
  const int lost = significant_bits(f, a.is_product || b.is_product);
  const auto led_by = [&](const Bound& x, const Bound& other) {
    return x.is_nonzero ? x.least - lost : std::min(x.least - lost, other.least);
  };
  return at_least(f, std::max(led_by(a, b), led_by(b, a)), std::min(a.quantum, b.quantum));
}

// For operands that are not subnormal. Unknown where the device's instruction is not to be used.
Bound bound_of_result(Magnitude magnitude, const Format& f, std::span<const Bound> x) {
  switch (magnitude) {
    case Magnitude::Sum: return bound_of_sum(f, x[0], x[1]);
    case Magnitude::Product: return bound_of_product(f, x[0], x[1]);
    case Magnitude::ProductSum: {
      const Bound product = bound_of_product(f, x[0], x[1]);
      // Below this, the controlled operation may round once where the device rounds twice.
      return product.least < least_normal(f) + 2 * f.precision() ? Bound() : bound_of_sum(f, product, x[2]);
    }
    // A division may be a product with the reciprocal, and it and a root may be a little off.
    case Magnitude::Quotient: return at_least(f, x[0].least - x[1].ceiling - 1, -Bound::unknown, true);
    case Magnitude::Root: return at_least(f, x[0].least / 2 - 2, -Bound::unknown, true);
    // Drivers get the rounding of doubles wrong, for everyday values and zeros too.
    case Magnitude::Integer: return f.width() == 64 ? Bound() : at_least(f, 0, 0);
    case Magnitude::Fraction:
      return f.width() == 64 ? Bound() : at_least(f, std::min(x[0].least, -f.precision()), x[0].quantum);
    case Magnitude::AnOperand: return either(x);
    case Magnitude::Narrowed: return at_least(f, x[0].least, x[0].quantum);
    case Magnitude::Truth: return at_least(f, 0, 0);
    case Magnitude::Unflushed:
    case Magnitude::Unknown: break;
  }
  return {};
}

}  // namespace

bool is_no_subnormal(const Bound& bound, const Format& f) { return bound.least >= least_normal(f); }

softfloat::Facts facts_of(const Bound& bound, const Format& f) {
  return {is_no_subnormal(bound, f), bound.is_number, bound.is_number && bound.ceiling <= f.bias() + 1};
}

Bound bound_with(softfloat::Facts facts, const Format& f) {
  Bound bound = facts.is_flushed ? at_least(f, least_normal(f)) : Bound();
  bound.is_number = facts.is_number;
  if (facts.is_finite) bound.ceiling = f.bias() + 1;
  return bound;
}

Bound bound_of_constant(const Format& f, uint64_t bits) {
  const uint64_t magnitude = bits & (f.sign_bit() - 1);
  if (magnitude == 0) return bound_of_converted_integer(0);
  const int exponent = static_cast<int>(magnitude >> f.fraction_bits()) - f.bias();
  const int quantum = exponent - f.fraction_bits() + std::countr_zero(magnitude | f.smallest_normal());
  return {.least = std::min(exponent, 0),
          .quantum = std::min(quantum, 0),
          .ceiling = std::max(exponent + 1, 0),
          .is_nonzero = true,
          .is_number = magnitude <= f.infinity()};
}

Bound bound_of_converted_integer(unsigned integer_width) {
  return {.least = 0, .quantum = 0, .ceiling = static_cast<int>(integer_width) + 1, .is_number = true};
}

Bound either(std::span<const Bound> bounds) {
  Bound all = bounds.empty() ? Bound() : bounds.front();
  for (const Bound& bound : bounds) {
    all.least = std::min(all.least, bound.least);
    all.quantum = std::min(all.quantum, bound.quantum);
    all.ceiling = std::max(all.ceiling, bound.ceiling);
    all.is_nonzero &= bound.is_nonzero;
    all.is_number &= bound.is_number;
    all.is_product |= bound.is_product;
  }
  return all;
}

std::optional<Bound> bound_of_native(ops::Operation operation, const Format& f, std::span<const Bound> operands) {
  const auto is_safe = [&](const Bound& x) { return is_no_subnormal(x, f); };
  const auto is_normal = [&](const Bound& x) { return is_safe(x) && x.is_nonzero; };
  // A subnormal compares with a normal number as zero does.
  const bool has_safe_operands =
      std::all_of(operands.begin(), operands.end(), is_safe) ||
      (operation->magnitude == Magnitude::Truth && std::any_of(operands.begin(), operands.end(), is_normal));
  if (!has_safe_operands) return std::nullopt;
  const Bound result = bound_of_result(operation->magnitude, f, operands);
  return is_safe(result) ? std::optional(result) : std::nullopt;
}

Bound bound_under(ops::Denorms denorms, ops::Operation operation, const Format& f) {
  if (operation->magnitude == Magnitude::Integer) return at_least(f, 0, 0);
  const bool is_flushed = denorms == ops::Denorm::Flush && operation->magnitude != Magnitude::Unflushed;
  return is_flushed ? at_least(f, least_normal(f)) : Bound();
}

}  // namespace divscale::analysis
