// A shader of a game's size, for compile time. With -DBRANCHING, every six instructions have a branch of their own.
// With -DMARKERS, each is a marker.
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
#ifdef MARKERS
float amd_mad_f32(const float a, const float b, const float c) { return a; }
float amd_fma_f32(const float a, const float b, const float c) { return a; }
float amd_mul_f32(const float a, const float b) { return a; }
float amd_add_f32(const float a, const float b) { return a; }
float amd_max_f32(const float a, const float b) { return a; }
float amd_min_f32(const float a, const float b) { return a; }
float amd_mul_legacy_f32(const float a, const float b) { return a; }
float amd_clamp_f32(const float x) { return x; }
float amd_fract_f32(const float x) { return x; }
float amd_floor_f32(const float x) { return x; }
#define EITHER(native, marker) marker
#else
#define EITHER(native, marker) native
#endif
#define MAD(x, k, old) EITHER(old * k + x, amd_mad_f32(old, k, x))
#define MUL(x, k, old) EITHER(x * k, amd_mul_f32(x, k))
#define ADD(x, k, old) EITHER(x + old, amd_add_f32(x, old))
#define FMA(x, k, old) EITHER(fma(old, k, x), amd_fma_f32(old, k, x))
#define MAX(x, k, old) EITHER(max(x, old), amd_max_f32(x, old))
#define MIN(x, k, old) EITHER(min(x, old), amd_min_f32(x, old))
#define CLAMP(x, k, old) EITHER(clamp(x, 0.0, 1.0), amd_clamp_f32(x))
#define FRACT(x, k, old) EITHER(fract(x), amd_fract_f32(x))
#define FLOOR(x, k, old) EITHER(floor(x), amd_floor_f32(x))
#define MUL_LEGACY(x, k, old) EITHER(x == 0.0 || k == 0.0 ? 0.0 : x * k, amd_mul_legacy_f32(x, k))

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
