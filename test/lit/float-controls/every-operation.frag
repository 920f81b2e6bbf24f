// Every covered operation at every width, among loops, phis and debug information. The output is valid, holds none of
// them outside its helpers, asks nothing new of the device, and is a fixed point.
// RUN: %{scratch}
// RUN: %{compile} %s -o plain.spv
// RUN: %{compile} -g --target-env vulkan1.3 %s -o lines.spv
// RUN: spirv-opt --ssa-rewrite plain.spv -o ssa.spv
// RUN: for module in plain lines ssa; do for mode in flush preserve; do \
// RUN:   flags="--lower-float-controls --denorm16=$mode --denorm32=$mode --denorm64=$mode --target-env=vulkan1.3"; \
// RUN:   spirv-divscale $flags $module.spv -o once 2> messages && count 0 < messages && \
// RUN:   spirv-divscale $flags once -o - | cmp - once && \
// RUN:   spirv-dis once | grep -v '^//' | FileCheck %s && \
// RUN:   diff <(spirv-dis once | grep OpCapability) <(spirv-dis $module.spv | grep OpCapability) || exit 1; \
// RUN: done; done
// CHECK: %main = OpFunction
// CHECK-NOT: {{OpF(Add|Sub|Mul|Div|Negate|Convert|Ord|Unord)|OpVectorTimesScalar|OpExtInst}}
// CHECK: %divscale_{{.*}} = OpFunction {{%}}
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { f16vec3 h[4]; vec3 f[4]; dvec3 d[4]; i16vec3 k16; ivec3 k32; };

#define EVERY_OPERATION(V, m, k)                                             \
  {                                                                          \
    V v = m[0];                                                              \
    for (int i = 0; i < k32.x; i++) {                                        \
      v = fma(v, m[1], -m[2]) / (abs(m[3]) - v) + sqrt(m[0]) * m[1].x;       \
      v.y = min(v.x, m[2].z) * max(m[3].y, v.z);                             \
      if (v.x < m[0].x) v = clamp(v, m[1], m[2]) * ldexp(m[3], k);           \
      v[i] = any(notEqual(v, m[1])) ? v.x : v.y;                             \
      m[1] = floor(m[2]) * m[0] + ceil(m[3]) * m[0] + trunc(m[0]) * m[3];    \
      m[2] = fract(m[1]) * v + round(m[3]) * m[0] - roundEven(m[0]) * m[3];  \
    }                                                                        \
    m[0] = v;                                                                \
  }

void main() {
  EVERY_OPERATION(f16vec3, h, k16 + 1s)
  EVERY_OPERATION(vec3, f, k32)
  EVERY_OPERATION(dvec3, d, k32)
  h[2] = f16vec3(f[0]);
  h[3] = f16vec3(d[0]);
  f[2] = vec3(h[0]);
  f[3] = vec3(d[1]);
  d[2] = dvec3(h[1]);
  d[3] = dvec3(f[1]);
}
