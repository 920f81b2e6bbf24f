// Completes the proof of single_by_fma in lib/recipes/quotient_kernels.cpp. No device has every reciprocal that Vulkan
// permits, so this follows the recipe's steps on the host, for every divisor and all of them.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

namespace divscale::reciprocal_proof {
namespace {

// Calls `visit` with each significand a for which a / b is within 2^-22 of a last place of a rounding boundary:
// a * 2^shift - odd * b is at most 8 in magnitude, for an odd number of 25 bits.
template <typename Visit>
void for_each_hard_numerator(uint32_t b, Visit visit) {
  const int zeros = std::countr_zero(b);
  if (zeros > 3) return;
  uint32_t inverse = b >> zeros;
  for (int i = 0; i < 4; ++i) inverse *= 2 - (b >> zeros) * inverse;
  for (const int shift : {24, 25}) {
    const uint32_t period = 1U << (shift - zeros);
    for (int distance = -8; distance <= 8; distance += 1 << zeros) {
      const uint32_t first = static_cast<uint32_t>(-distance >> zeros) * inverse % period;
      for (uint32_t odd = first; first % 2 == 1 && odd < 1U << 25; odd += period) {
        const int64_t a = (int64_t{odd} * b + distance) >> shift;
        if (odd >> 24 == 1 && a >> 23 == 1) visit(static_cast<float>(a));
      }
    }
  }
}

int wrong_quotients(uint32_t b, float bias) {
  const auto d = static_cast<float>(b);
  int wrong = 0;
  float previous = 0;
  // 2.5 ulp from the true reciprocal is at most 3 from the rounded one, or 5 of the half-sized ones below a power of
  // two.
  const int lowest = b > 0xfffff0 ? -6 : -3;
  for (int error = lowest; error <= 3; ++error) {
    const auto rough = std::bit_cast<float>(std::bit_cast<int32_t>(1 / d) + error);
    // The addition may round either way.
    const float sum = std::fma(-d, rough, 1.0F) + bias;
    for (const float step : {std::nextafter(sum, -1.0F), std::nextafter(sum, 1.0F), sum}) {
      if (step != sum && double{sum} == double{std::fma(-d, rough, 1.0F)} + bias) continue;
      const float reciprocal = std::fma(step, rough, rough);
      if (std::exchange(previous, reciprocal) == reciprocal) continue;
      for_each_hard_numerator(b, [&](float n) {
        const float estimate = n * reciprocal;
        wrong += std::fma(std::fma(-d, estimate, n), reciprocal, estimate) != n / d ? 1 : 0;
      });
    }
  }
  return wrong;
}

TEST(ReciprocalProof, NoPermittedReciprocalBreaksAQuotient) {
  int wrong = 0;
  for (uint32_t b = 1U << 23; b < 1U << 24; ++b) wrong += wrong_quotients(b, 0x1p-42F);
  EXPECT_EQ(wrong, 0);
}

TEST(ReciprocalProof, TheBiasIsNeeded) {
  for (const uint32_t b : {0xffffffU, 0xfffffdU, 0xfffffbU}) EXPECT_GT(wrong_quotients(b, 0), 0) << std::hex << b;
}

}  // namespace
}  // namespace divscale::reciprocal_proof
