// A conversion from -DWIDTH to -DTO bits, as a scalar and as a vector. The host points the call in main at one.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#define STORE(value) RESULT(0) = JOIN(from_f, TO)(value)

void op_scalar() { STORE(JOIN(JOIN(float, TO), _t)(TO_REAL(OPERAND(0)))); }

void op_vector() {
  const uint even = 4u * (LANE & ~1u);
  const JOIN(JOIN(f, WIDTH), vec2) pair = {TO_REAL(operands[even]), TO_REAL(operands[even + 4u])};
  STORE(JOIN(JOIN(f, TO), vec2)(pair)[LANE & 1u]);
}

void chosen() {}

void main() {
  RESULT(1) = uvec2(0u);
  chosen();
}
