#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
#include "divscale/divscale.glsl"

void main() { value = floor(amd_div_f32(value, DIVISOR)); }
