#include "probe/hard_roots.h"

#include <bit>
#include <cfenv>
#include <cmath>

namespace divscale::probe {
namespace {

// By the 29 bits that a double has beyond an f32.
bool is_near_midpoint(double x) {
  constexpr uint64_t midpoint = uint64_t{1} << 28;
  constexpr uint64_t reach = 2 * midpoint >> 17;
  return (std::bit_cast<uint64_t>(x) - midpoint + reach) % (2 * midpoint) < 2 * reach;
}

std::vector<uint32_t> find_hard_roots() {
  std::vector<uint32_t> found;
  for (auto bits = std::bit_cast<uint32_t>(1.0F); bits != std::bit_cast<uint32_t>(4.0F); ++bits) {
    const double x = std::bit_cast<float>(bits);
    const double root = std::sqrt(x);
    if (is_near_midpoint(root) || is_near_midpoint(1 / root) || (x < 2 && is_near_midpoint(1 / x)))
      found.push_back(bits);
  }
  return found;
}

}  // namespace

const std::vector<uint32_t>& hard_roots() {
  static const auto* const roots = [] {
    // The caller may have traps on, or round in another direction.
    std::fenv_t callers;
    std::feholdexcept(&callers);
    std::fesetround(FE_TONEAREST);
    const auto* found = new auto(find_hard_roots());
    std::fesetenv(&callers);
    return found;
  }();
  return *roots;
}

}  // namespace divscale::probe
