// The benchmark of the other operations: a chain of the function -DSTEP in each lane. Operand 1 is below 1 in
// magnitude, which keeps the values everyday ones. With one round it returns the operation's own result.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(constant_id = 0) const int rounds = 1;

#define ROUND_THEN_FMA(name, rounding)                  \
  REAL name(inout REAL x, const REAL a, const REAL b) { \
    const REAL rounded = rounding(x);                   \
    x = fma(rounded, a, b);                             \
    return rounded;                                     \
  }
ROUND_THEN_FMA(step_floor, floor)
ROUND_THEN_FMA(step_ceil, ceil)
ROUND_THEN_FMA(step_trunc, trunc)
ROUND_THEN_FMA(step_round, round)
ROUND_THEN_FMA(step_round_even, roundEven)
ROUND_THEN_FMA(step_fract, fract)

// The sum keeps the operand positive, and from settling on 1.
float amd_sqrt_f32(const float x) { return x; }
#define ROOT_THEN_ADD(name, root)                       \
  REAL name(inout REAL x, const REAL a, const REAL b) { \
    const REAL result = root(x);                        \
    x = result + abs(b);                                \
    return result;                                      \
  }
ROOT_THEN_ADD(step_sqrt, sqrt)
ROOT_THEN_ADD(step_sqrt_marker, amd_sqrt_f32)

REAL step_fma(inout REAL x, const REAL a, const REAL b) { return x = fma(x, a, b); }

// Arithmetic in the manner of a lighting shader, with the exact zeros that clamping leaves, and nothing transcendental.
REAL step_shading(inout REAL x, const REAL a, const REAL b) {
  const vec3 light = vec3(x, a, b) * 0.25 + vec3(0.3, -0.4, 0.5);
  const vec3 squares = light * light;
  const float range = sqrt(squares.x + squares.y + squares.z + 0.01);
  const vec3 facing = light * vec3(a, 0.6, -0.5);
  const float diffuse = max((facing.x + facing.y + facing.z) / range, 0.0);
  const float fresnel = (1.0 - diffuse) * (1.0 - diffuse);
  const vec3 colour = fma(vec3(0.8, 0.5, 0.2), vec3(diffuse), vec3(0.04, 0.05, 0.06) * fresnel);
  const vec3 mapped = clamp(colour * (colour * 2.51 + 0.03) - abs(a) * 0.01, 0.0, 1.0);
  const float luma = mapped.x * 0.21 + mapped.y * 0.72 + mapped.z * 0.07;
  return x = luma < 0.1 ? luma * 12.9 + b : luma * a - b;
}

void main() {
  const REAL a = TO_REAL(OPERAND(1)), b = TO_REAL(OPERAND(2));
  REAL x = TO_REAL(OPERAND(0)), result;
  for (int i = 0; i < rounds; i++) result = STEP(x, a, b);
  RESULT(0) = FROM_REAL(result);
}
