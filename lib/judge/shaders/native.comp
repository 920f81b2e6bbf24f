// Each native operation on its own. The host points the call in main at one of the op_ functions.
// With -DVECTOR a lane computes on its own operands and two neighbours', and keeps its own component.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#ifdef VECTOR
#define V JOIN(JOIN(f, WIDTH), vec3)
#define INTS ivec3
#define BOOLS bvec3
#define NEIGHBOUR(i, k) operands[4u * ((LANE & ~63u) + (LANE + 63u * (LANE % 3u) + i) % 64u) + k]
#define GATHER(type, from, k) type(from(NEIGHBOUR(0u, k)), from(NEIGHBOUR(1u, k)), from(NEIGHBOUR(2u, k)))
#define OWN(value) (value)[LANE % 3u]
#else
#define V REAL
#define INTS int
#define BOOLS bool
#define GATHER(type, from, k) from(OPERAND(k))
#define OWN(value) (value)
#endif

#define TO_INT(slot) int((slot).x)
#define A GATHER(V, TO_REAL, 0)
#define B GATHER(V, TO_REAL, 1)
#define C GATHER(V, TO_REAL, 2)
#define OPERATION(name, expression)       \
  void name() {                           \
    precise const V value = expression;   \
    RESULT(0) = FROM_REAL(OWN(value));    \
  }

spirv_instruction(set = "GLSL.std.450", id = 79) V nmin(V a, V b);
spirv_instruction(set = "GLSL.std.450", id = 80) V nmax(V a, V b);
spirv_instruction(set = "GLSL.std.450", id = 81) V nclamp(V x, V low, V high);

OPERATION(op_floor, floor(A))
OPERATION(op_ceil, ceil(A))
OPERATION(op_trunc, trunc(A))
OPERATION(op_round, round(A))
OPERATION(op_round_even, roundEven(A))
OPERATION(op_fract, fract(A))
OPERATION(op_add, A + B)
OPERATION(op_sub, A - B)
OPERATION(op_mul, A * B)
OPERATION(op_div, A / B)
OPERATION(op_fma, fma(A, B, C))
OPERATION(op_negate, -A)
OPERATION(op_abs, abs(A))
OPERATION(op_min, min(A, B))
OPERATION(op_max, max(A, B))
OPERATION(op_clamp, clamp(A, B, C))
OPERATION(op_nmin, nmin(A, B))
OPERATION(op_nmax, nmax(A, B))
OPERATION(op_nclamp, nclamp(A, B, C))
OPERATION(op_sqrt, sqrt(A))
OPERATION(op_ldexp, ldexp(A, GATHER(INTS, TO_INT, 1)))
OPERATION(op_times_scalar, A * TO_REAL(OPERAND(1)))

// These feed one operation a constant or another's result, which a lowering may take as known to be safe.
OPERATION(op_div_by_three, A / V(3))
OPERATION(op_halve, A * V(0.5))
OPERATION(op_mul_then_add, A * B + C)

// The twelve comparisons, from OpFOrdEqual on, as the bits of the flag.
#define COMPARISON(opcode) spirv_instruction(id = opcode) BOOLS compare_##opcode(V a, V b);
#define BIT(opcode) uint(OWN(compare_##opcode(a, b))) << (opcode - 180)
#define EACH(f, and) f(180) and f(181) and f(182) and f(183) and f(184) and f(185) and \
                     f(186) and f(187) and f(188) and f(189) and f(190) and f(191)
#define NOTHING
EACH(COMPARISON, NOTHING)

void op_compare() {
  const V a = A, b = B;
  RESULT(0) = uvec2(0u);
  RESULT(1) = uvec2(EACH(BIT, |), 0u);
}

void chosen() {}

void main() {
  START_LANE;
  RESULT(1) = uvec2(0u);
  chosen();
}
