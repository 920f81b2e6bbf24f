// One guest division: operand 0 / operand 1, by the function -DDIVIDE.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "markers.glsl"
#include "sequence.glsl"

void main() {
  RESULT(0) = FROM_T(DIVIDE(TO_T(OPERAND(0)), TO_T(OPERAND(1))));
  RESULT(1) = uvec2(0u);
}
