// Completes the proof of single_by_fma in lib/recipes/quotient_kernels.cpp. No device has every reciprocal that Vulkan
// permits, so this runs the shipped kernel on the host, for every divisor and all of them.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "emit/host_program.h"
#include "recipes/quotient_kernels.h"

namespace divscale::reciprocal_proof {
namespace {

using namespace emit;
using softfloat::Format;
using softfloat::single;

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

NodePtr find(const NodePtr& node, Primitive primitive) {
  if (node->primitive == primitive) return node;
  for (const NodePtr& operand : node->operands) {
    if (NodePtr found = find(operand, primitive)) return found;
  }
  return nullptr;
}

NodePtr replaced(const NodePtr& node, const NodePtr& old, const NodePtr& by) {
  if (node == old) return by;
  std::vector<NodePtr> operands;
  for (const NodePtr& operand : node->operands) operands.push_back(replaced(operand, old, by));
  return operands == node->operands ? node : make(node->primitive, node->type, operands);
}

// Cuts the kernel in two at its refined reciprocal, and makes parameters of what Vulkan leaves open: the rough
// reciprocal, and which way the one addition rounds.
class Kernel {
 public:
  explicit Kernel(bool keeps_bias) {
    const recipes::Attempt attempt = recipes::single_by_fma(Bits(word(0)), Bits(word(1)));
    const NodePtr quotient = attempt.first.quotient.node();
    const NodePtr refined = find(quotient, Primitive::Fma)->operands[1];
    const NodePtr sum = find(refined, Primitive::FloatAdd);
    if (!sum) throw std::logic_error("the kernel adds no bias, which the proof needs");
    const Bits nudged = Format::as_bits(Float(sum)) + Bits(word(0));
    const NodePtr opened = replaced(refined, sum, keeps_bias ? single.as_float(nudged).node : sum->operands[0]);
    const NodePtr given = single.as_float(Bits(word(2))).node;
    const NodePtr with_term = make(Primitive::MakePair, Type::Pair, {opened, sum->operands[0]});
    refine_ = compile(replaced(with_term, find(refined, Primitive::FloatDivide), given));
    bias_ = real(sum->operands[1]->literal);

    const NodePtr first = replaced(quotient, refined, given);
    const NodePtr second = replaced(attempt.second->quotient.node(), refined, given);
    for (const Primitive open : {Primitive::FloatDivide, Primitive::FloatAdd, Primitive::FloatMultiply}) {
      EXPECT_FALSE(find(first, open) || find(second, open)) << "the proof assumes that the rest is all Fma";
    }
    finish_ = compile(make(Primitive::MakePair, Type::Pair, {first, second}));
  }

  int wrong_quotients(uint32_t b) const {
    const auto d = static_cast<float>(b);
    int wrong = 0;
    uint64_t previous = 0;
    // 2.5 ulp from the true reciprocal is at most 3 from the rounded one, or 5 of the half-sized ones below a power of
    // two.
    for (int error = b > 0xfffff0 ? -6 : -3; error <= 3; ++error) {
      for (const uint32_t nudge : {0U, ~0U, 1U}) {
        const std::array<uint64_t, 3> open{nudge, bits(d), bits(1 / d) + error};
        const uint64_t reciprocal_and_term = refine_.run_in_default_environment(open.data());
        const uint64_t reciprocal = bits(real(reciprocal_and_term));
        const float term = real(reciprocal_and_term >> 32);
        if (nudge != 0 && double{term + bias_} == double{term} + bias_) break;
        if (std::exchange(previous, reciprocal) == reciprocal) continue;
        for_each_hard_numerator(b, [&](float n) {
          const uint64_t guesses = finish_.run_in_default_environment(std::array{bits(n), bits(d), reciprocal}.data());
          wrong += guesses != (bits(n / d) << 32 | bits(n / d)) ? 1 : 0;
        });
      }
    }
    return wrong;
  }

 private:
  static Uint word(size_t index) { return Uint(parameter(Type::Word, index)); }
  static uint64_t bits(float x) { return std::bit_cast<uint32_t>(x); }
  static float real(uint64_t x) { return std::bit_cast<float>(static_cast<uint32_t>(x)); }
  static HostProgram compile(const NodePtr& body) {
    return HostProgram::compile({"", body->type, std::vector(3, Type::Word), [&](auto&) { return body; }}).value();
  }

  float bias_ = 0;
  HostProgram refine_;
  HostProgram finish_;
};

TEST(ReciprocalProof, NoPermittedReciprocalBreaksAQuotient) {
  const Kernel kernel(true);
  int wrong = 0;
  for (uint32_t b = 1U << 23; b < 1U << 24; ++b) wrong += kernel.wrong_quotients(b);
  EXPECT_EQ(wrong, 0);
}

TEST(ReciprocalProof, TheBiasIsNeeded) {
  for (const uint32_t b : {0xffffffU, 0xfffffdU, 0xfffffbU})
    EXPECT_GT(Kernel(false).wrong_quotients(b), 0) << std::hex << b;
}

}  // namespace
}  // namespace divscale::reciprocal_proof
