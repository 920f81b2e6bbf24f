// Each marker on its own. The host points the call in main at one of the op_ functions.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "markers.glsl"

#define A TO_T(OPERAND(0))
#define B TO_T(OPERAND(1))
#define C TO_T(OPERAND(2))
#define OPERATION(name, value) void name() { RESULT(0) = FROM_T(value); }

#if WIDTH != 16
void op_scale() {
  RESULT(0) = FROM_T(MARKER(amd_div_scale)(A, B, C));
  RESULT(1) = uvec2(MARKER(amd_div_scale_vcc)(A, B, C), 0u);
}
OPERATION(op_fmas, MARKER(amd_div_fmas)(A, B, C, FLAG(OPERAND(3).x)))
#endif
OPERATION(op_fixup, MARKER(amd_div_fixup)(A, B, C))
OPERATION(op_rcp, MARKER(amd_rcp)(A))
OPERATION(op_mul, MARKER(amd_mul)(A, B))
OPERATION(op_fma, MARKER(amd_fma)(A, B, C))
OPERATION(op_div, MARKER(amd_div)(A, B))
#if !defined(AS_REAL) && !defined(AS_SIZED)
OPERATION(op_div_by_constant, MARKER(amd_div)(A, PLACEHOLDER))
#endif

void chosen() {}

void main() {
  RESULT(1) = uvec2(0u);
  chosen();
}
