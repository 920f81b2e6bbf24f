// Valid only with the scalar block layout: the second vector straddles 16 bytes.
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0, scalar) buffer Data { vec3 a; vec3 b; };

float amd_rcp_f32(float x) { return x; }

void main() { b.x = amd_rcp_f32(a.x); }
