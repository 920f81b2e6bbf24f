#include "divscale/divscale.hlsl"

[[vk::binding(0)]] StructuredBuffer<uint2> operands;
[[vk::binding(1)]] RWStructuredBuffer<uint2> results;

static uint lane;
#define PAIR uint2
#define TO_FLOAT asfloat
#define FROM_FLOAT asuint
#include "headers.inl"

[numthreads(64, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
  lane = thread.x;
  results[2u * lane + 1u] = uint2(0u, 0u);
  chosen();
}
