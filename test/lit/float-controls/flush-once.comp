// A value is flushed where it is made, and not again at each use. A helper's name ends in a mask of the operands that
// are known to need no flushing. That holds as glslang writes a shader, and in SSA form.
// RUN: %{compile} %s -o %t.spv
// RUN: spirv-divscale --lower-float-controls --denorm32=flush --emit=text %t.spv -o - | FileCheck %s
// RUN: spirv-divscale --ssa-rewrite --lower-float-controls --denorm32=flush --emit=text %t.spv -o - | FileCheck %s
#version 450
layout(binding = 0) buffer Data { float x, y; bool b; };

float shared_register;

// CHECK-LABEL: %straight_ = OpFunction
// CHECK: OpFunctionCall %float %divscale_controlled_mul_f32_flush_f32
// CHECK: OpFunctionCall %float %divscale_controlled_add_f32_flush_normal1_
// CHECK: OpFunctionCall %float %divscale_controlled_subtract_f32_flush_normal2_
// CHECK: OpFunctionCall %float %divscale_controlled_mul_f32_flush_normal3_
void straight() {
  float product = x * y;
  float sum = product + x;
  x = (y - sum) * product;
}

// CHECK-LABEL: %on_every_path_ = OpFunction
// CHECK: OpFunctionCall %float %divscale_controlled_subtract_f32_flush_normal1_
void on_every_path() {
  float t = x * y;
  if (b) t = x + y;
  x = t - y;
}

// CHECK-LABEL: %on_one_path_ = OpFunction
// CHECK: OpFunctionCall %float %divscale_controlled_subtract_f32_flush_f32
void on_one_path() {
  float t = x * y;
  if (b) t = x;
  x = t - y;
}

// CHECK-LABEL: %in_the_first_round_ = OpFunction
// CHECK: OpFunctionCall %float %divscale_controlled_subtract_f32_flush_f32
void in_the_first_round() {
  float t = x * y;
  while (b) {
    x = t - y;
    t = y;
  }
}

void overwrite() { shared_register = x; }

// CHECK-LABEL: %until_a_call_ = OpFunction
// CHECK: OpFunctionCall %float %divscale_controlled_add_f32_flush_normal1_
// CHECK: OpFunctionCall %float %divscale_controlled_subtract_f32_flush_f32
void until_a_call() {
  shared_register = x * y;
  y = shared_register + y;
  overwrite();
  x = shared_register - y;
}

void main() {
  straight();
  on_every_path();
  on_one_path();
  in_the_first_round();
  until_a_call();
}
