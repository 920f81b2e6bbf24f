#include "facts/facts.h"

#include <algorithm>
#include <bit>

namespace divscale::facts {

Facts facts_of_constant(const Format& f, uint64_t bits) {
  const uint64_t magnitude = bits & (f.sign_bit() - 1);
  if (magnitude == 0) return {.least = 0, .quantum = 0, .ceiling = 0, .is_number = true, .constant = bits};
  const int exponent = static_cast<int>(magnitude >> f.fraction_bits()) - f.bias();
  const int quantum = exponent - f.fraction_bits() + std::countr_zero(magnitude | f.smallest_normal());
  return {.least = std::min(exponent, 0),
          .quantum = std::min(quantum, 0),
          .ceiling = std::max(exponent + 1, 0),
          .is_nonzero = true,
          .is_number = magnitude <= f.infinity(),
          .constant = bits};
}

Facts join(const Facts& a, const Facts& b) {
  return {.least = std::min(a.least, b.least),
          .quantum = std::min(a.quantum, b.quantum),
          .ceiling = std::max(a.ceiling, b.ceiling),
          .is_nonzero = a.is_nonzero && b.is_nonzero,
          .is_number = a.is_number && b.is_number,
          .is_product = a.is_product || b.is_product,
          .is_opaque = a.is_opaque && b.is_opaque,
          .is_settled = a.is_settled && b.is_settled,
          .is_estimate = a.is_estimate || b.is_estimate,
          .source = std::min(a.source, b.source),
          .constant = a.constant == b.constant ? a.constant : std::nullopt};
}

Facts widened(const Facts& before, Facts after, const Format& f) {
  if (after.least != before.least) after.least = is_no_subnormal(after, f) ? least_normal(f) : -Facts::unbounded;
  if (after.quantum != before.quantum) after.quantum = -Facts::unbounded;
  if (after.ceiling != before.ceiling) after.ceiling = after.ceiling <= f.bias() + 1 ? f.bias() + 1 : Facts::unbounded;
  return after;
}

}  // namespace divscale::facts
