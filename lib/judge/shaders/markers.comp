// Each marker on its own. The host points the call in main at one of the op_ functions, and gives its placeholder a
// marker's name.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "markers.glsl"

// I is an integer. N and W are what a conversion gives: floats of half and of twice the width.
#ifdef AS_SIZED
#define I int
#else
#define I uint
#endif
#define FROM_I(value) uvec2(value, 0u)
#if defined(AS_REAL) && WIDTH != 32
#define N float
#define FROM_N from_f32
#else
#define N uint
#define FROM_N FROM_I
#endif
#if WIDTH == 32
#define W uvec2
#define FROM_W(value) (value)
#else
#define W N
#define FROM_W FROM_N
#endif

#define A TO_T(OPERAND(0))
#define B TO_T(OPERAND(1))
#define C TO_T(OPERAND(2))
#define K(k) I(OPERAND(k).x)
#define CONSTANT I(0x5eed0001u)
#define OPERATION(name, slot) void name() { RESULT(0) = slot; }

// A placeholder for each signature, named by the kinds of its result and operands.
#define SIGNATURE(kinds, Result, store, parameters, arguments)  \
  Result MARKER(any_##kinds) parameters { return Result(0); } \
  OPERATION(op_any_##kinds, store(MARKER(any_##kinds) arguments))

SIGNATURE(TT, T, FROM_T, (IN T a), (A))
SIGNATURE(TTT, T, FROM_T, (IN T a, IN T b), (A, B))
SIGNATURE(TTTT, T, FROM_T, (IN T a, IN T b, IN T c), (A, B, C))
SIGNATURE(TTTTF, T, FROM_T, (IN T a, IN T b, IN T c, IN FLAG d), (A, B, C, FLAG(OPERAND(3).x)))
SIGNATURE(TTI, T, FROM_T, (IN T a, IN I b), (A, K(1)))
SIGNATURE(TI, T, FROM_T, (IN I a), (K(0)))
SIGNATURE(FTTT, FLAG, FROM_I, (IN T a, IN T b, IN T c), (A, B, C))
SIGNATURE(FTTI, FLAG, FROM_I, (IN T a, IN T b, IN I c), (A, B, K(2)))
SIGNATURE(FTI, FLAG, FROM_I, (IN T a, IN I b), (A, K(1)))
SIGNATURE(IT, I, FROM_I, (IN T a), (A))
SIGNATURE(ITT, I, FROM_I, (IN T a, IN T b), (A, B))
SIGNATURE(ITII, I, FROM_I, (IN T a, IN I b, IN I c), (A, K(1), K(2)))
SIGNATURE(NT, N, FROM_N, (IN T a), (A))
SIGNATURE(NI, N, FROM_N, (IN I a), (K(0)))
SIGNATURE(WI, W, FROM_W, (IN I a), (K(0)))
SIGNATURE(NTTT, N, FROM_N, (IN T a, IN T b, IN T c), (A, B, C))
SIGNATURE(TIIT, T, FROM_T, (IN I a, IN I b, IN T c), (K(0), K(1), C))
SIGNATURE(WT, W, FROM_W, (IN T a), (A))

// With the first integer a constant of the host's choice.
OPERATION(op_any_TTI_of_constant, FROM_T(MARKER(any_TTI)(A, CONSTANT)))
OPERATION(op_any_FTTI_of_constant, FROM_I(MARKER(any_FTTI)(A, B, CONSTANT)))
OPERATION(op_any_FTI_of_constant, FROM_I(MARKER(any_FTI)(A, CONSTANT)))
OPERATION(op_any_ITII_of_constant, FROM_I(MARKER(any_ITII)(A, CONSTANT, K(2))))

// Of that constant or zero, as a driver can see.
OPERATION(op_any_TT_of_constant, FROM_T(MARKER(any_TT)(TO_T(mix(uvec2(0u), uvec2(0x5eed0001u, 0u), bvec2(OPERAND(0).x != 0u))))))

#if !defined(AS_REAL) && !defined(AS_SIZED)
OPERATION(op_div_by_constant, FROM_T(MARKER(amd_div)(A, PLACEHOLDER)))
#endif

void chosen() {}

void main() {
  START_LANE;
  RESULT(1) = uvec2(0u);
  chosen();
#ifdef TASK
  EmitMeshTasksEXT(0, 0, 0);
#endif
}
