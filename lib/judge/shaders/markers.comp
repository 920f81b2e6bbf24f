// Each marker on its own. The host points the call in main at one of the op_ functions, and gives its placeholder a
// marker's name.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "markers.glsl"

#define A TO_T(OPERAND(0))
#define B TO_T(OPERAND(1))
#define C TO_T(OPERAND(2))
#define OPERATION(name, value) void name() { RESULT(0) = FROM_T(value); }

// A placeholder for each signature, named by the kinds of its result and operands.
T MARKER(any_TT)(IN T a) { return a; }
T MARKER(any_TTT)(IN T a, IN T b) { return a; }
T MARKER(any_TTTT)(IN T a, IN T b, IN T c) { return a; }
T MARKER(any_TTTTF)(IN T a, IN T b, IN T c, IN FLAG d) { return a; }
OPERATION(op_any_TT, MARKER(any_TT)(A))
OPERATION(op_any_TTT, MARKER(any_TTT)(A, B))
OPERATION(op_any_TTTT, MARKER(any_TTTT)(A, B, C))
OPERATION(op_any_TTTTF, MARKER(any_TTTTF)(A, B, C, FLAG(OPERAND(3).x)))

#if WIDTH != 16
void op_scale() {
  RESULT(0) = FROM_T(MARKER(amd_div_scale)(A, B, C));
  RESULT(1) = uvec2(MARKER(amd_div_scale_vcc)(A, B, C), 0u);
}
#endif
#if !defined(AS_REAL) && !defined(AS_SIZED)
OPERATION(op_div_by_constant, MARKER(amd_div)(A, PLACEHOLDER))
#endif

void chosen() {}

void main() {
  RESULT(1) = uvec2(0u);
  chosen();
}
