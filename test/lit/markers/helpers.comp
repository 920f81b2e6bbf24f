// Each helper is emitted once and only if used, no float operation in one may be contracted, and a constant divisor
// gets its own.
// RUN: %{scratch}
// RUN: %{compile} %s -o in.spv
// RUN: spirv-divscale --lower-div-scale --exact-div in.spv --emit=text -o out.spvasm
// RUN: grep -o '"divscale\.[^"]*"' out.spvasm | LC_ALL=C sort | FileCheck %s
// CHECK:      "divscale.amd_div_f32"
// CHECK-NEXT: "divscale.div_f32_preserve(f32,f32)f32@
// CHECK-NEXT: "divscale.div_f32_preserve@
// CHECK-NEXT: "divscale.div_f32_preserve_by_41700000(f32,f32)f32@
// CHECK-NEXT: "divscale.div_f32_preserve_by_41700000@
// CHECK-NEXT: "divscale.general_div_f32_preserve@{{[0-9a-f]+}}"
// CHECK-NOT:  {{.}}
// RUN: test $(grep -cE 'OpF(Add|Sub|Mul|Div) | Fma ' out.spvasm) = $(grep -c NoContraction out.spvasm)

// A later run calls the helpers that are there, unless another version wrote them.
// RUN: spirv-divscale --emit=text in.spv -o first.spvasm
// RUN: spirv-divscale --exact-div --emit=text first.spvasm -o - | grep '"divscale.general_div' | count 1
// RUN: sed 's/@[0-9a-f]*"/"/' first.spvasm | spirv-divscale --exact-div --emit=text - -o - \
// RUN:   | grep '"divscale.general_div' | count 2

// Divisors that gain nothing do not use up the helpers that a module may have.
// RUN: sed "s|^void main() {|& $(seq -f 'v[0] /= %%ge20;' 64 | tr '\n' ' ')|" %s > many.comp && %{compile} many.comp -o many.spv
// RUN: spirv-divscale --exact-div --lower-div-scale --emit=text many.spv -o - | grep _by_41700000
#version 450
layout(binding = 0) buffer Values { float v[]; };

float amd_div_f32(const float n, const float d) { return n; }

void main() {
  v[0] = amd_div_f32(v[1], v[2]);
  v[3] = amd_div_f32(v[4], v[5]);
  v[6] = amd_div_f32(v[7], 15.0);
  v[8] = v[9] / v[10];
  v[11] = v[12] / 15.0;
}
