// The markers as an emulator emits them: named stubs whose bodies are wrong on purpose. Values travel as 32-bit words,
// or with -DAS_REAL as floats, or with -DAS_SIZED as 16- or 64-bit integers. Also -DBY_POINTER and -DSUFFIX=_flush.
#include "common.glsl"

#if defined(AS_REAL)
#define T REAL
#define TO_T TO_REAL
#define FROM_T FROM_REAL
#elif defined(AS_SIZED) && WIDTH == 64
#define T uint64_t
#define TO_T packUint2x32
#define FROM_T unpackUint2x32
#elif defined(AS_SIZED) && WIDTH == 16
#define T int16_t
#define TO_T(slot) int16_t((slot).x)
#define FROM_T(value) uvec2(uint16_t(value), 0u)
#elif defined(AS_SIZED)
#define T int
#define TO_T(slot) int((slot).x)
#define FROM_T(value) uvec2(value, 0u)
#else
#define T WORD
#define TO_T TO_WORD
#define FROM_T FROM_WORD
#endif

#ifndef FLAG
#define FLAG bool
#endif

#ifdef BY_POINTER
#define IN in
#else
#define IN const in
#endif

#ifdef SUFFIX
#define MARKER(name) JOIN(JOIN(name##_f, WIDTH), SUFFIX)
#else
#define MARKER(name) JOIN(name##_f, WIDTH)
#endif

#if WIDTH != 16
T MARKER(amd_div_scale)(IN T s, IN T d, IN T n) { return s; }
FLAG MARKER(amd_div_scale_vcc)(IN T s, IN T d, IN T n) { return FLAG(0); }
T MARKER(amd_div_fmas)(IN T a, IN T b, IN T c, IN FLAG vcc) { return c; }
#endif
T MARKER(amd_div_fixup)(IN T q, IN T d, IN T n) { return q; }
T MARKER(amd_rcp)(IN T x) { return x; }
T MARKER(amd_mul)(IN T a, IN T b) { return a; }
T MARKER(amd_fma)(IN T a, IN T b, IN T c) { return c; }
T MARKER(amd_div)(IN T n, IN T d) { return n; }
