// What is known of a marker's result is the same once the marker has its body.
// RUN: %{compile} %s -o %t.spv
// RUN: flags="--denorm32=flush --lower-float-controls --lower-div-scale"; \
// RUN:   spirv-divscale $flags %t.spv -o %t.out && spirv-divscale $flags %t.out -o - | cmp - %t.out
#version 450
layout(binding = 0) buffer Data { float x, y; };

float amd_floor_f32(float value) { return value; }

void main() { y = amd_floor_f32(x) * 0.5; }
