// Mesa splits an Fma whose factors are both constants, so that one is not trusted.
// RUN: %{scratch} && %{compile} %s -o in.spv && spirv-divscale --exact-fma --trust-fma --emit=text in.spv -o - | FileCheck %s
#version 450
layout(binding = 0) buffer Data { float x; };

void main() {
  // CHECK: OpFunctionCall %float %divscale_fma_f32_preserve_fma_
  x = fma(x, 1.3, x);
  // CHECK-NOT: OpFunctionCall %float %divscale_fma_f32_preserve_fma_
  // CHECK: OpFunctionEnd
  x = fma(1.1, 1.3, x);
}
