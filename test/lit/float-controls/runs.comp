// Straight arithmetic moves into a function with one rare branch, as glslang writes it and in SSA form.
// RUN: %{compile} %s -o %t.spv
// RUN: spirv-divscale --lower-float-controls --denorm32=preserve --emit=text %t.spv -o - | FileCheck %s
// RUN: spirv-divscale --eliminate-local-single-block --lower-float-controls --denorm32=preserve --emit=text %t.spv -o - \
// RUN:   | FileCheck %s
#version 450
layout(binding = 0) buffer Data { vec2 v; float x, y; };

// CHECK-LABEL: %main = OpFunction
// CHECK-NOT: OpF{{Mul|Add|Sub}}
// CHECK: OpFunctionCall {{.*}} %divscale_run {{%[0-9]+ %[0-9]+$}}
// CHECK-NOT: OpF{{Mul|Add|Sub}}
// CHECK: OpFunctionCall {{.*}} %divscale_run_0
// CHECK-NOT: OpF{{Mul|Add|Sub}}
// CHECK: OpFunctionEnd
void main() {
  // The constants keep every result far from the subnormals, so only the three inputs need guards.
  // CHECK-LABEL: %divscale_careful_run = OpFunction
  // CHECK: OpFunctionCall %v2float %divscale_controlled_mul_f32_preserve
  // CHECK: OpFunctionCall %float %divscale_controlled_add_f32_preserve
  // CHECK-LABEL: %divscale_run = OpFunction
  // CHECK: OpVectorTimesScalar
  // CHECK-COUNT-3: OpFunctionCall %bool %divscale_guard_tiny_f32
  // CHECK-NEXT: OpSelectionMerge
  // CHECK: OpFunctionCall {{.*}} %divscale_careful_run
  // CHECK-NOT: OpSelectionMerge
  // CHECK: OpFunctionEnd
  vec2 scaled = v * 0.5;
  float t = scaled.x + 3.0;
  scaled.y = t * x - 1.0;
  y = scaled.y * 2.0;

  // A divisor must not be huge either, and what is precise stays so.
  // CHECK-LABEL: %divscale_run_0 = OpFunction
  // CHECK: OpFunctionCall %bool %divscale_guard_huge_f32
  // RUN: spirv-divscale --lower-float-controls --denorm32=flush --emit=text %t.spv -o %t.txt
  // RUN: id=$(sed -n '/%divscale_run_0 = /,$s/ *\(%[0-9]*\) = OpFDiv.*/\1/p' %t.txt); grep "$id NoContraction" %t.txt
  precise float quotient = (x + y) / v.x;
  x = quotient;
}
