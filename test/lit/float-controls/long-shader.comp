// A long shader gets loops of one turn around some calls. A second run sees through them, and so changes nothing.
// RUN: %{scratch} && %{compile} %s -o in.spv
// RUN: spirv-divscale --denorm32=preserve --lower-float-controls --stats=- in.spv -o out.spv | grep '"known_safe": 1'
// RUN: spirv-dis out.spv | grep OpLoopMerge
// RUN: spirv-divscale --denorm32=preserve --lower-float-controls out.spv -o - | cmp - out.spv
#version 450
layout(binding = 0) buffer Data { float x; };

float term(float a, float b) { return (a * 3.0 + b) * b; }

#define ONCE x = term(float(gl_GlobalInvocationID.x), x);
#define FOUR(step) step step step step
void main() { FOUR(FOUR(FOUR(FOUR(ONCE ONCE)))) }
