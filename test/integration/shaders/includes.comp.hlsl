#include "divscale/divscale.hlsl"

RWStructuredBuffer<float> values;

[numthreads(1, 1, 1)] void main() { values[0] = amd_div_f32(values[0], values[1]); }
