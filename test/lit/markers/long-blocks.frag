// In a long shader, some calls go through a loop of one turn. test/device/long_shader.py runs one on SwiftShader.
// RUN: %{scratch}
// RUN: lower() { %{compile} -DSTEP="$1" -DSTEPS=$2 %s -o in.spv && shift 2 && \
// RUN:   spirv-divscale --guest-mode=1c0 "$@" in.spv -o out.spv && spirv-val --target-env vulkan1.0 out.spv && \
// RUN:   spirv-divscale --guest-mode=1c0 "$@" out.spv -o again.spv 2>/dev/null && cmp out.spv again.spv && \
// RUN:   spirv-dis out.spv -o out.txt; }
// RUN: loops_once_inlined() { spirv-opt --inline-entry-points-exhaustive --eliminate-dead-functions out.spv -o - | \
// RUN:   spirv-dis | grep -c OpLoopMerge; }

// A short shader has none.
// RUN: lower amd_mul_f32 TEN && not grep OpLoopMerge out.txt

// RUN: lower amd_mul_f32 FOUR_HUNDRED && FileCheck %s --check-prefix=HELPER < out.txt
// RUN: loops=$(loops_once_inlined) && test $loops -ge 4 && test $loops -le 10
// HELPER: OpName [[WRAPPER:%[^ ]*]] "divscale.{{.*}}mul_f32{{.*}}.in_loop"
// HELPER: OpFunctionCall %float [[WRAPPER]]

// A later step adds none where there are enough.
// RUN: lower amd_mul_f32 FOUR_HUNDRED --lower-float-controls && test $(loops_once_inlined) = $loops

// A function that only computes goes into the loop whole, so that not every call of it has one.
// RUN: lower forwarded FOUR_HUNDRED && test $(loops_once_inlined) = $loops

// One with a derivative stays outside, and has the loop within.
// RUN: lower sloped FOUR_HUNDRED && FileCheck %s --check-prefix=SLOPED < out.txt
// RUN: test $(grep -c OpLoopMerge out.txt) = 1
// SLOPED: %sloped{{.*}} = OpFunction
// SLOPED-NOT: OpFunctionEnd
// SLOPED: OpFunctionCall %float %{{.*}}in_loop

// So has one with many branches.
// RUN: lower branching FOUR_HUNDRED && grep -q 'OpFunctionCall %float .*in_loop' out.txt

// Float controls alone need them too.
// RUN: lower NATIVE FOUR_HUNDRED --lower-float-controls --denorm32=preserve && test $(loops_once_inlined) -ge 4
#version 450

layout(location = 0) in vec2 operands;
layout(location = 0) out float result;

float amd_mul_f32(const float a, const float b) { return a; }
float forwarded(float a, float b) { return amd_mul_f32(a, b); }
float sloped(float a, float b) { return amd_mul_f32(dFdx(a), b); }
#define NATIVE(a, b) a * b + a

#define ONE x = STEP(x, operands.y);
#define TEN ONE ONE ONE ONE ONE ONE ONE ONE ONE ONE
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN
#define FOUR_HUNDRED HUNDRED HUNDRED HUNDRED HUNDRED

#define TEST if (a > b) a -= b;
#define SIX_TESTS TEST TEST TEST TEST TEST TEST
float branching(float a, float b) {
  SIX_TESTS SIX_TESTS SIX_TESTS
  return amd_mul_f32(a, b);
}

void main() {
  float x = operands.x;
  STEPS
  result = x * operands.x;
}
