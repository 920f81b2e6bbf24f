// Every operand of the f32 markers that have one, and every pair of the f16 markers that have two. The host points the
// call in main at one of the op_ functions, and gives its placeholder the marker's name.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "sweep.glsl"
#include "reference_markers.glsl"

// The operands are x, or a and b.
#define SWEEP(name, parameters, arguments, reference)                          \
  uint MARKER(name) parameters { return 0u; }                                  \
  void op_##name() {                                                           \
    FOR_EACH_CASE(x) {                                                         \
      const uint a = x & 0xffffu, b = x >> 16;                                 \
      const uint got = MARKER(name) arguments, wanted = reference;             \
      expect(got == wanted, WIDTH == 16 ? a : x, WIDTH == 16 ? b : 0u, got, wanted); \
    }                                                                          \
  }

#if WIDTH == 16
#define PAIRS(name, second, reference) SWEEP(name, (const uint p, const uint q), (a, second), reference)
#define SIGNED(half) uint(int(half << 16) >> 16)
PAIRS(every_add, b, reference_add(a, b))
PAIRS(every_sub, b, reference_add(a, b ^ SIGN))
PAIRS(every_mul, b, reference_mul(a, b))
PAIRS(every_div, b, is_nan(a) ? passed(a) : is_nan(b) ? passed(b) : reference_div(a, b))
PAIRS(every_min, b, reference_extreme(a, b, false))
PAIRS(every_max, b, reference_extreme(a, b, true))
PAIRS(every_ldexp, SIGNED(b), reference_ldexp(a, int(SIGNED(b))))
PAIRS(every_cmp_class, b, b >> class_of(a) & 1u)
PAIRS(every_omod, b, a)  // both modes keep subnormal halves, which turns it off

PAIRS(every_cvt_pknorm_i16, b, reference_norm(a, 32767l) | reference_norm(b, 32767l) << 16)
PAIRS(every_cvt_pknorm_u16, b, reference_norm(a, 65535l) | reference_norm(b, 65535l) << 16)

// The outcome's own bit, or all the others.
#define PREDICATE (1u << outcome_of(a, b) ^ ((a ^ b >> 3) & 1u) * 15u)
SWEEP(every_cmp, (const uint p, const uint q, const uint r), (a, b, PREDICATE), ~(a ^ b >> 3) & 1u)

#else
#define EVERY(name, reference) SWEEP(name, (const uint p), (x), reference)
#define OR_NAN(value) is_nan(x) ? passed(x) : value
EVERY(every_floor, OR_NAN(reference_to_integer(x, DOWN)))
EVERY(every_ceil, OR_NAN(reference_to_integer(x, UP)))
EVERY(every_trunc, OR_NAN(reference_to_integer(x, TOWARD_ZERO)))
EVERY(every_rndne, OR_NAN(reference_to_integer(x, NEAREST_EVEN)))
EVERY(every_fract, OR_NAN(reference_fract(x) == UNIT ? UNIT - 1u : reference_fract(x)))
EVERY(every_frexp_mant, reference_ldexp(x, -binade_of(x)))
EVERY(every_frexp_exp_i32, uint(binade_of(x)))
EVERY(every_cvt_i32, is_nan(x) ? 0u : saturated(reference_to_integer(x, TOWARD_ZERO), true))
EVERY(every_cvt_u32, is_nan(x) ? 0u : saturated(reference_to_integer(x, TOWARD_ZERO), false))
EVERY(every_cvt_flr_i32, saturated(reference_to_integer(x, DOWN), true))
EVERY(every_cvt_rpi_i32, reference_nearest_upward(x))
EVERY(every_cvt_f32_i32, x == 0u ? 0u : rounded(x & SIGN, uint64_t(abs(int64_t(int(x)))), 0))
EVERY(every_cvt_f32_u32, x == 0u ? 0u : rounded(0u, uint64_t(x), 0))
EVERY(every_cvt_f16, reference_to_half(x, false))
SWEEP(every_cvt_pkrtz_f16, (const uint p, const uint q), (x, x * 0x9e3779b1u),
      reference_to_half(x, true) | reference_to_half(x * 0x9e3779b1u, true) << 16)
EVERY(every_rcp, reference_rcp(x))
EVERY(every_rsq, reference_root(x, true))
EVERY(every_sqrt, reference_root(x, false))
EVERY(every_rcp_clamp, infinity_to(reference_rcp(x), INF - 1u))
EVERY(every_rsq_clamp, infinity_to(reference_root(x, true), INF - 1u))
EVERY(every_rcp_legacy, infinity_to(reference_rcp(x), 0u))
EVERY(every_rsq_legacy, infinity_to(reference_root(x, true), 0u))
EVERY(every_clamp, is_nan(x) || x >= SIGN ? 0u : e(x) >= BIAS ? UNIT : x)  // both modes have DX10_CLAMP

#define EVERY_WIDE(name, reference)                                              \
  uvec2 MARKER(name)(const uint p) { return uvec2(0u); }                         \
  void op_##name() {                                                             \
    FOR_EACH_CASE(x) {                                                           \
      const uvec2 got = MARKER(name)(x), wanted = unpackUint2x32(reference);     \
      expect(got == wanted, x, 0u, got.y, wanted.y);                             \
    }                                                                            \
  }
EVERY_WIDE(every_cvt_f64, reference_to_double(x))
EVERY_WIDE(every_cvt_f64_i32, reference_integer_to_double(int64_t(int(x))))
EVERY_WIDE(every_cvt_f64_u32, reference_integer_to_double(int64_t(x)))
#endif
