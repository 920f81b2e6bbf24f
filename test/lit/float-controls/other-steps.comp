// An exact step that comes later gives the exact operation under the mode, and rewrites no helper.
// RUN: %{scratch}
// RUN: %{compile} -gVS %s -o in
// RUN: spirv-divscale --lower-float-controls --denorm32=flush in -o controlled
// RUN: spirv-divscale --exact-div --exact-fma --exact-round --round-ties=away --stats=stats.json controlled -o exact
// RUN: spirv-opt --eliminate-dead-functions exact -o - | spirv-dis - | grep '^ *OpName' | FileCheck %s \
// RUN:   --implicit-check-not=controlled_div --implicit-check-not=controlled_fma --implicit-check-not=controlled_round
// RUN: FileCheck %s --check-prefix=STATS < stats.json
// CHECK-DAG: "divscale.div_f32_flush(f32,f32)f32@
// CHECK-DAG: "divscale.div_f32_flush(f32x2,f32x2)f32x2@
// CHECK-DAG: "divscale.fma_f32_flush@
// CHECK-DAG: "divscale.round_away_f32@
// CHECK-DAG: "divscale.controlled_mul_f32_flush@
// STATS: "exact_div": 3,
// STATS: "exact_fma": 1,
// STATS: "exact_round": 1,

// RUN: helpers() { spirv-dis $1 | grep -v RUN | sed -n '/%%divscale_\(controlled\|general\).* = OpFunction /,/OpFunctionEnd/p'; }; \
// RUN:   helpers controlled > before; helpers exact | sed -n "1,$(wc -l < before)p" | cmp - before
// RUN: spirv-dis exact | grep -v RUN | sed -n '/%%main = OpFunction /,/OpFunctionEnd/p' | not grep -E 'OpFDiv| Fma '

// Together, in either order, the steps are a fixed point.
// RUN: for steps in "--lower-float-controls --exact-div --exact-fma" "--exact-div --exact-fma --lower-float-controls"; do \
// RUN:   spirv-divscale $steps --denorm32=flush in -o once && \
// RUN:   spirv-divscale $steps --denorm32=flush once -o - | cmp - once || exit 1; \
// RUN: done
#version 450
layout(binding = 0) buffer Data { vec2 v; float x, y; int i; };

void main() {
  const float t = fma(x, y, x * y);
  x = round(t / y) * t;
  v = v / v.yx;
  y = float(i) / 3.0 * 2.0;
}
