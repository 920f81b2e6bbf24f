// Every function of divscale.glsl or divscale.hlsl, in what the two languages have in common. The host points the call
// to `chosen` at op_OPERATION_fWIDTH_FORM, where the form is a subnormal mode's suffix on bits, or `real`.
#define LOAD_f16(k) operands[4u * lane + k].x
#define LOAD_f32(k) operands[4u * lane + k].x
#define LOAD_f64(k) operands[4u * lane + k]
#define STORE_f16(value) results[2u * lane] = PAIR(value, 0u)
#define STORE_f32(value) results[2u * lane] = PAIR(value, 0u)
#define STORE_f64(value) results[2u * lane] = value
#define LOAD_float(k) TO_FLOAT(LOAD_f32(k))
#define STORE_float(value) STORE_f32(FROM_FLOAT(value))
#define LOAD_double(k) packDouble2x32(LOAD_f64(k))
#define STORE_double(value) STORE_f64(unpackDouble2x32(value))

// `form` ends an op_ function's name, `tail` ends the name of what it calls, and `in` and `out` move the values.
#define ARITHMETIC(form, tail, in, out)                                              \
  void op_amd_div_fixup_##form() { out(amd_div_fixup_##tail(in(0), in(1), in(2))); } \
  void op_amd_rcp_##form() { out(amd_rcp_##tail(in(0))); }                           \
  void op_amd_floor_##form() { out(amd_floor_##tail(in(0))); }                       \
  void op_amd_mul_##form() { out(amd_mul_##tail(in(0), in(1))); }                    \
  void op_amd_fma_##form() { out(amd_fma_##tail(in(0), in(1), in(2))); }             \
  void op_amd_div_##form() { out(amd_div_##tail(in(0), in(1))); }

#define SCALING(form, tail, in, out)                                                                  \
  void op_amd_div_fmas_##form() { out(amd_div_fmas_##tail(in(0), in(1), in(2), LOAD_f32(3) != 0u)); } \
  void op_amd_div_scale_##form() {                                                                    \
    out(amd_div_scale_##tail(in(0), in(1), in(2)));                                                   \
    results[2u * lane + 1u] = PAIR(amd_div_scale_vcc_##tail(in(0), in(1), in(2)) ? 1u : 0u, 0u);      \
  }

#define ROUNDING(form, tail, in, out)                           \
  void op_floor_##form() { out(divscale_floor_##tail(in(0))); } \
  void op_ceil_##form() { out(divscale_ceil_##tail(in(0))); }

#define BOTH_MODES(group, f)                             \
  group(f##_preserve, f##_preserve, LOAD_##f, STORE_##f) \
  group(f##_flush, f##_flush, LOAD_##f, STORE_##f)

BOTH_MODES(ARITHMETIC, f16)
BOTH_MODES(ARITHMETIC, f32)
BOTH_MODES(ARITHMETIC, f64)
BOTH_MODES(SCALING, f32)
BOTH_MODES(SCALING, f64)
BOTH_MODES(ROUNDING, f32)
ARITHMETIC(f32_real, f32, LOAD_float, STORE_float)
SCALING(f32_real, f32, LOAD_float, STORE_float)
ROUNDING(f32_real, f32, LOAD_float, STORE_float)
#ifdef HAS_DOUBLES
BOTH_MODES(ROUNDING, f64)
ARITHMETIC(f64_real, f64, LOAD_double, STORE_double)
SCALING(f64_real, f64, LOAD_double, STORE_double)
ROUNDING(f64_real, f64, LOAD_double, STORE_double)
#endif

// With -DWIDTH, the shader is one guest division on bits.
#ifdef WIDTH
#if WIDTH == 32
#define T uint
#define MARKER(name) name##_f32
#define SIGN_WORD 0x80000000u
#define ONE_WORD 0x3f800000u
#else
#define T PAIR
#define MARKER(name) name##_f64
#define SIGN_WORD PAIR(0u, 0x80000000u)
#define ONE_WORD PAIR(0u, 0x3ff00000u)
#endif
#include "sequence.glsl"
void chosen() { MARKER(STORE)(divide_guest(MARKER(LOAD)(0), MARKER(LOAD)(1))); }
#else
void chosen() {}
#endif
