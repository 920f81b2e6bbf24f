// A shader of a game's size, for compile time. With -DBRANCHING, every six instructions have a branch of their own.
// Values stay everyday ones, with the exact zeros that clamping leaves.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(constant_id = 0) const int rounds = 1;

#ifdef BRANCHING
#define GUARD(x, k) if (x != k)
#else
#define GUARD(x, k)
#endif

// Each takes a recent result, a uniform value that keeps products small, and the register's old value.
#define MAD(x, k, old) old * k + x
#define MUL(x, k, old) x * k
#define ADD(x, k, old) x + old
#define FMA(x, k, old) fma(old, k, x)
#define MAX(x, k, old) max(x, old)
#define MIN(x, k, old) min(x, old)
#define CLAMP(x, k, old) clamp(x, 0.0, 1.0)
#define FRACT(x, k, old) fract(x)
#define FLOOR(x, k, old) floor(x)
#define MUL_LEGACY(x, k, old) x == 0.0 || k == 0.0 ? 0.0 : x * k

float below_half(const uint word) { return uintBitsToFloat(word & 0x807fffffu | 0x3e800000u); }
#define UNIFORM(i) below_half(operands[i].x)
#define START(i) below_half(OPERAND(i % 3).x * (2u * i + 1u))

void main() {
  const float k0 = UNIFORM(0), k1 = UNIFORM(1), k2 = UNIFORM(2), k3 = UNIFORM(3), k4 = UNIFORM(4), k5 = UNIFORM(5),
      k6 = UNIFORM(6), k7 = UNIFORM(7);
  precise float v0 = START(0), v1 = START(1), v2 = START(2), v3 = START(3), v4 = START(4), v5 = START(5),
      v6 = START(6), v7 = START(7), v8 = START(8), v9 = START(9), v10 = START(10), v11 = START(11), v12 = START(12),
      v13 = START(13), v14 = START(14), v15 = START(15), v16 = START(16), v17 = START(17), v18 = START(18),
      v19 = START(19), v20 = START(20), v21 = START(21), v22 = START(22), v23 = START(23);
  for (int i = 0; i < rounds; i++) {
    v0 += k0, v3 += k3, v6 += k6, v9 += k1, v12 += k4, v15 += k7, v18 += k2, v21 += k5;
#include "game_body.glsl"
  }
#define FOUR(a, b, c, d) floatBitsToUint(a) ^ floatBitsToUint(b) ^ floatBitsToUint(c) ^ floatBitsToUint(d)
  RESULT(0) = uvec2(FOUR(v0, v1, v2, v3) ^ FOUR(v4, v5, v6, v7) ^ FOUR(v8, v9, v10, v11),
                    FOUR(v12, v13, v14, v15) ^ FOUR(v16, v17, v18, v19) ^ FOUR(v20, v21, v22, v23));
}
