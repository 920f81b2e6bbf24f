// RUN: %{compile} %s -o %t.spv
// RUN: spirv-divscale --lower-float-controls --denorm32=flush --denorm16=flush --stats=%t.json %t.spv -o %t.out
// RUN: spirv-dis %t.out | FileCheck %s
// RUN: FileCheck %s --check-prefix=STATS < %t.json
// RUN: spirv-divscale --lower-float-controls --denorm32=flush --denorm16=flush %t.out -o - | cmp - %t.out
// STATS: "float_controls": 5,
// STATS: "known_safe": 6,

// A result that was preserved may be subnormal.
// RUN: spirv-divscale --lower-float-controls --denorm16=preserve --emit=text %t.spv -o - | grep controlled_negate_f16
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { float x; int i; float16_t h; bool b; };

// CHECK-LABEL: %converted_ = OpFunction
// CHECK-NOT: OpFunctionCall
// CHECK: OpFunctionEnd
void converted() {
  const float scaled = float(i) * 0.25;
  x = sqrt(scaled + 0.5) / float(i);
}

// CHECK-LABEL: %compared_ = OpFunction
// CHECK: OpFOrdLessThan %bool {{.*}} %float_0_5
// CHECK: OpFunctionCall %bool %divscale_controlled_compare_f32_flush_normal2_less_
void compared() {
  b = x < 0.5;
  b = x < 0.0;
}

// CHECK-LABEL: %flushed_ = OpFunction
// CHECK: [[PRODUCT:%[0-9]+]] = OpFunctionCall %half %divscale_controlled_mul_f16_flush
// CHECK-NEXT: OpFNegate %half [[PRODUCT]]
void flushed() { h = -(h * h); }

// CHECK-LABEL: %not_safe_ = OpFunction
// CHECK: OpFunctionCall %float %divscale_controlled_mul_f32_flush{{.*}} %float_0x1_
// CHECK: OpFunctionCall %float %divscale_controlled_div_f32_flush
// CHECK: OpFunctionCall %float %divscale_controlled_negate_f32_flush
void not_safe() {
  x = float(i) * 1e-39;
  x = float(i) / 3e38;
  x = -exp(float(i));
}

void main() {
  converted();
  compared();
  flushed();
  not_safe();
}
