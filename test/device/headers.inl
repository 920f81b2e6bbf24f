// What the tests of divscale.glsl and divscale.hlsl have in common. Values move by the name of their type.
#define LOAD_uint(k) operands[4u * lane + k].x
#define LOAD_uvec2(k) operands[4u * lane + k]
#define LOAD_bool(k) (LOAD_uint(k) != 0u)
#define LOAD_float(k) TO_FLOAT(LOAD_uint(k))
#define LOAD_double(k) packDouble2x32(LOAD_uvec2(k))
#define STORE_uint(value) results[2u * lane] = PAIR(value, 0u)
#define STORE_uvec2(value) results[2u * lane] = value
#define STORE_bool(value) STORE_uint(value ? 1u : 0u)
#define STORE_float(value) STORE_uint(FROM_FLOAT(value))
#define STORE_double(value) STORE_uvec2(unpackDouble2x32(value))
#define LOAD_uint2 LOAD_uvec2
#define STORE_uint2 STORE_uvec2

// With -DWIDTH, the shader is one guest division on bits.
#ifdef WIDTH
#if WIDTH == 32
#define T uint
#define MARKER(name) name##_f32
#define LOAD LOAD_uint
#define STORE STORE_uint
#define SIGN_WORD 0x80000000u
#define ONE_WORD 0x3f800000u
#else
#define T PAIR
#define MARKER(name) name##_f64
#define LOAD LOAD_uvec2
#define STORE STORE_uvec2
#define SIGN_WORD PAIR(0u, 0x80000000u)
#define ONE_WORD PAIR(0u, 0x3ff00000u)
#endif
#include "sequence.glsl"
void chosen() { STORE(divide_guest(LOAD(0), LOAD(1))); }
#else
// From call_headers.py. The host points the call to `chosen` at one of its op_ functions.
#include "calls.inl"
void chosen() {}
#endif
