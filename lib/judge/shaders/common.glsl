// The buffers and types that the shaders share. Choose with -DWIDTH=16|32|64, and a stage such as -DVERTEX.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#include "stages.glsl"

#ifndef OWN_BUFFERS
layout(binding = 0) readonly buffer In { uvec2 operands[]; };   // four a lane
layout(binding = 1) writeonly buffer Out { uvec2 results[]; };  // value and flag
#endif

// A drawing has more lanes than cases.
#ifdef COMPUTES
#define START_LANE
#else
#define START_LANE START_STAGE; if (4u * LANE >= operands.length()) return
#endif
#define OPERAND(k) operands[4u * LANE + k]
#define RESULT(k) results[2u * LANE + k]
#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

// From a buffer's slot to a float and back. Doubles take OpBitcast, because packDouble2x32 need not keep a subnormal.
spirv_instruction(id = 124) double to_f64(uvec2 slot);
spirv_instruction(id = 124) uvec2 from_f64(double x);
#define to_f32(slot) uintBitsToFloat((slot).x)
#define from_f32(value) uvec2(floatBitsToUint(value), 0u)
#define to_f16(slot) unpackFloat2x16((slot).x).x
#define from_f16(value) uvec2(packFloat2x16(f16vec2(value)) & 0xffffu, 0u)
#define TO_REAL JOIN(to_f, WIDTH)
#define FROM_REAL JOIN(from_f, WIDTH)

// WORD carries a float's bits. The host replaces the words of PLACEHOLDER with a constant of its choice.
#if WIDTH == 64
#define REAL double
#define WORD uvec2
#define TO_WORD(slot) (slot)
#define FROM_WORD(word) (word)
#define SIGN_WORD uvec2(0u, 0x80000000u)
#define ONE_WORD uvec2(0u, 0x3ff00000u)
#define PLACEHOLDER uvec2(0x5eed0001u, 0x5eed0002u)
#else
#if WIDTH == 32
#define REAL float
#define SIGN_WORD 0x80000000u
#define ONE_WORD 0x3f800000u
#else
#define REAL float16_t
#endif
#define WORD uint
#define TO_WORD(slot) (slot).x
#define FROM_WORD(word) uvec2(word, 0u)
#define PLACEHOLDER 0x5eed0001u
#endif
