// Two functions that can be entry points, and share a product and a sum: of native instructions, and of a marker.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "markers.glsl"

void shared_work() {
  const T product = MARKER(amd_mul)(TO_T(OPERAND(0)), TO_T(OPERAND(1)));
  precise const REAL sum = TO_REAL(FROM_T(product)) + TO_REAL(OPERAND(2));
  RESULT(0) = FROM_REAL(sum);
  RESULT(1) = uvec2(0u);
}

void other() { shared_work(); }
void main() { shared_work(); }
