// Instructions that are as bad as Vulkan allows, for worst_device.cpp to call in place of the real ones.
//
// Each choice is a throw of dice, seeded by the operands and the lane. A quarter of the lanes always err upward and a
// quarter always downward, so that errors also pile up.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint trusted = 0u;  // 1: add, multiply and a fused Fma round to nearest even; 2: as --trust-ieee

uint roll(uint seed) {
  seed = (seed + gl_LocalInvocationIndex) * 0x9e3779b1u;
  seed = (seed ^ seed >> 15) * 0x85ebca6bu;
  return seed ^ seed >> 13;
}

bool coin(uint dice, int which) { return (dice >> which & 1u) != 0u; }

// Operands come in four families that take turns, so this skips the lane's low two bits.
bool errs_outward(uint dice) { return coin(gl_LocalInvocationIndex, 2) ? coin(gl_LocalInvocationIndex, 3) : coin(dice, 0); }

// A driver may assume that no float is a NaN or infinite, and that no shift or conversion is out of range. The result is
// then poison, which poison.cpp follows. A branch on it derails the lane, and whatever that stores is 0xdeadbeef.
bool made_poison, derailed;

bool worst_start() { return made_poison = derailed = false; }  // an initializer would run only in this file's main

uint poison(const uint dice) { return made_poison = true, dice; }

bool worst_take_poison() {
  const bool made = made_poison;
  return made_poison = false, made;
}

bool worst_branch(const bool is_poison) { return derailed = derailed || is_poison; }

uvec2 worst_store(const uvec2 value, const bool is_poison) {
  return derailed ? uvec2(0xdeadbeefu) : is_poison ? value ^ 0x55555555u : value;
}

#define T float16_t
#define U uint16_t
#define TO_BITS float16BitsToUint16
#define FROM_BITS uint16BitsToFloat16
#define WIDTH 16
#define M 10
#include "worst_float.glsl"

#define T float
#define U uint
#define TO_BITS floatBitsToUint
#define FROM_BITS uintBitsToFloat
#define WIDTH 32
#define M 23
#include "worst_float.glsl"

#define T double
#define U uint64_t
#define TO_BITS doubleBitsToUint64
#define FROM_BITS uint64BitsToDouble
#define WIDTH 64
#define M 52
#include "worst_float.glsl"

#define CONVERSION(From, To, width)                                                              \
  To worst_convert_##width(const From x) {                                                   \
    const uint dice = roll(x);                                                               \
    return is_special(x) ? junk(To(0), dice) : settle(To(0), double(read(x, dice)), 0, dice); \
  }
CONVERSION(float16_t, float, 32)
CONVERSION(float, float16_t, 16)
CONVERSION(float16_t, double, 64)
CONVERSION(double, float16_t, 16)
CONVERSION(float, double, 64)
CONVERSION(double, float, 32)

double worst_pack_double(const uvec2 words) { return read(packDouble2x32(words), roll(words.x)); }
uvec2 worst_unpack_double(const double x) { return unpackDouble2x32(read(x, roll(x))); }

#define INTEGER_OPERATION(name, defined, result) \
  uint name(const uint a, const uint b) { return defined ? result : poison(roll(a ^ b)); }
INTEGER_OPERATION(worst_shift_left, b < 32u, a << b)
INTEGER_OPERATION(worst_shift_right, b < 32u, a >> b)
INTEGER_OPERATION(worst_shift_right_signed, b < 32u, uint(int(a) >> b))
INTEGER_OPERATION(worst_divide_unsigned, b != 0u, a / b)
INTEGER_OPERATION(worst_modulo_unsigned, b != 0u, a % b)

void main() { roll(0u); }  // keeps the built-in in the interface, where the rewriter finds it
