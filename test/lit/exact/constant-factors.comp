// Mesa splits an Fma whose factors it knows, and it knows more than the pass does. So a trusted Fma has a hidden factor.
// RUN: %{scratch} && %{compile} %s -o in.spv && spirv-divscale --exact-fma --trust-fma --emit=text in.spv -o - | FileCheck %s
#version 450
layout(binding = 0) buffer Data { float x; };

void main() {
  // CHECK-NOT: SignedZeroInfNanPreserve
  // CHECK: OpStore %divscale_zero
  // CHECK: OpFunctionCall %float %divscale_fma_f32_preserve_fma_apart
  x = fma(1.1 + float(gl_LocalInvocationID.y), 1.3, x);
}
