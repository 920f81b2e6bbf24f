// Short chains of f32 arithmetic, for --lower-float-controls. The host points the call in main at one of them.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#define A to_f32(OPERAND(0))
#define B to_f32(OPERAND(1))
#define C to_f32(OPERAND(2))
#define D to_f32(OPERAND(3))

// Operand 3 reaches only the second result.
#define BESIDE_ANOTHER(name, expression)                \
  void name() {                                         \
    const float a = A, b = B, c = C, d = D;             \
    const float first = expression, second = d * a + b; \
    RESULT(0) = from_f32(first);                        \
    RESULT(1) = from_f32(second);                       \
  }
BESIDE_ANOTHER(op_product_and_sum, a * b + c)
BESIDE_ANOTHER(op_extremes, max(a, b) * min(a, b))
BESIDE_ANOTHER(op_roundings, round(a) * fract(b))

// The quotient of two subnormals is an everyday number, and a NaN where they are flushed.
void op_squared_quotient() {
  const float q = A / B;
  RESULT(1) = uvec2(0u);
  RESULT(0) = from_f32(q * q * q * q);
}

void chosen() {}

void main() { chosen(); }
