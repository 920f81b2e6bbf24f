// None of these is a division. Each fixup is named with its line, the step that does not match, and a remedy.
// RUN: glslangValidator -V --target-env vulkan1.1 -g -I%S/Inputs %s -o %t.spv
// RUN: spirv-divscale --explain %t.spv -o %t.out 2>&1 | FileCheck %s
// RUN: spirv-opt --ssa-rewrite %t.spv -o - | spirv-divscale --explain - -o %t.out 2>&1 | grep 'fused 0,'
// RUN: not spirv-divscale --require-fused %t.spv -o %t.out 2>&1 | FileCheck %s --check-prefix=REQUIRED

// CHECK: fused 0,
// REQUIRED: error: {{.*}}fusion is required, but div_fixup %{{[0-9]+}} (and {{[0-9]+}} more) is not fused:
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

float file[8];
float amd_div_scale_f32_flush(const float s, const float d, const float n) { return s; }
float amd_div_fmas_f32_flush(const float a, const float b, const float c, const bool vcc) { return c; }

// CHECK: refused.comp:[[@LINE+2]]: %{{[0-9]+}} has other signs than e0 = fma(-sd, r0, 1)
// CHECK-NEXT: remedy: compute e0 = fma(-sd, r0, 1)
void wrong_sign() { OPERANDS; SCALE; r = 1.0 / sd; e = fma(sd, r, 1.0); r = fma(e, r, r); QUOTIENT; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: %{{[0-9]+}} should be e0 = {{.*}}, but no operand in its place is the constant 1
void wrong_constant() { OPERANDS; SCALE; r = 1.0 / sd; e = fma(-sd, r, 2.0); r = fma(e, r, r); QUOTIENT; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: {{.*}}r1 = fma(e0, r0, r0)
void step_missing() { OPERANDS; SCALE; r = 1.0 / sd; QUOTIENT; FINISH; }

// CHECK: refused.comp:[[@LINE+2]]: expected e0 = fma(-sd, r0, 1), but %{{[0-9]+}} is a separate addition
// CHECK-NEXT: remedy: translate v_fma as one Fma
void unfused_mad() { OPERANDS; SCALE; r = 1.0 / sd; e = -sd * r + 1.0; r = fma(e, r, r); QUOTIENT; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: expected rest1 = fma(-sd, q1, sn), but only some bits of
void magnitude_of_step() { OPERANDS; STEPS; rest = abs(rest); FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: div_scale %{{[0-9]+}} is not known to have the fixup's divisor
void other_divisor() { OPERANDS; STEPS; d = -d; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: div_scale %{{[0-9]+}} is not known to have the fixup's numerator
void numerator_loaded_again() { OPERANDS; STEPS; n = data[0]; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: div_scale %{{[0-9]+}} scales another value than in sn = div_scale(n, d, n)
void other_scaled_value() { OPERANDS; SCALE; sn = scale(-n, d, n); RECIPROCAL; QUOTIENT; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: div_scale %{{[0-9]+}} flushes subnormals, and the fixup does not
void scale_flushes() { OPERANDS; SCALE; sd = amd_div_scale_f32_flush(d, d, n); RECIPROCAL; QUOTIENT; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: div_fmas %{{[0-9]+}} has another subnormal mode than the fixup
void fmas_flushes() { OPERANDS; STEPS; data[2] = fixup(amd_div_fmas_f32_flush(rest, r, q, vcc), d, n); }

// CHECK: refused.comp:[[@LINE+1]]: the flag of div_fmas
void stale_flag() { OPERANDS; STEPS; vcc = scale_vcc(n, data[3], n); FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: the flag of div_fmas
void no_flag() { OPERANDS; STEPS; vcc = false; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: the flag of div_fmas
void flag_of_first_lane() { OPERANDS; STEPS; vcc = (subgroupBallot(vcc).x & 1u) != 0u; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: the flag of div_fmas
void flag_of_any_lane() { OPERANDS; STEPS; vcc = subgroupBallot(vcc).x != 0u; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: the flag of div_fmas
void flag_from_low_word() { OPERANDS; STEPS; vcc = (subgroupBallot(vcc).x >> (LANE & 31u) & 1u) != 0u; FINISH; }

// CHECK: refused.comp:[[@LINE+1]]: the flag of div_fmas
void flag_half_rebuilt() { OPERANDS; STEPS; vcc = BITS(sd) != BITS(d); FINISH; }

void mask_widens() {
  OPERANDS;
  const bool wide = data[3] > 0.0, narrow = wide && data[4] > 0.0;
  MASKED_SCALE(narrow); MASKED_STEPS(wide);
  // CHECK: refused.comp:[[@LINE+2]]: {{.*}} a condition that is not known wherever the fixup's result is used
  // CHECK-NEXT: remedy: write every step and the fixup under one execution mask
  data[2] = mix(n, fixup(q, d, n), wide);
}

void result_read_in_every_lane() {
  OPERANDS;
  const bool exec = data[3] > 0.0;
  MASKED_SCALE(exec); MASKED_STEPS(exec);
  // CHECK: refused.comp:[[@LINE+1]]: {{.*}} a condition that is not known
  q = fixup(q, d, n);
  data[2] = mix(n, q, exec);
  data[3] = q;
}

void result_read_by_other_lanes() {
  OPERANDS;
  const bool exec = data[3] > 0.0;
  MASKED_SCALE(exec); MASKED_STEPS(exec);
  // CHECK: refused.comp:[[@LINE+1]]: {{.*}} a condition that is not known
  data[2] = mix(n, float(subgroupBallot(fixup(q, d, n) > 0.0).x), exec);
}

void result_read_under_next_mask() {
  OPERANDS;
  float earlier = 0.0;
  for (int i = 0; i < 4; i++) {
    const bool exec = data[3 + i] > 0.0;
    if (exec) data[2] = earlier;
    MASKED_SCALE(exec); MASKED_STEPS(exec);
    // CHECK: refused.comp:[[@LINE+1]]: {{.*}} a condition that is not known
    earlier = fixup(q, d, n);
  }
}

// CHECK: refused.comp:[[@LINE+1]]: {{.*}} the value comes from a loop
void step_of_earlier_round() { OPERANDS; STEPS; for (int i = 0; i < 4; i++) { FINISH; rest = q; } }

// CHECK: refused.comp:[[@LINE+2]]: {{.*}} the store to %{{[0-9]+}} may overwrite the variable that holds it
// CHECK-NEXT: remedy: index registers with constants
void store_may_alias() { OPERANDS; STEPS; file[1] = rest; file[uint(data[3])] = 0.0; rest = file[1]; FINISH; }

void clear_file() { for (int i = 0; i < int(data[3]); i++) file[i] = 0.0; }
// CHECK: refused.comp:[[@LINE+1]]: {{.*}} %{{[0-9]+}} may overwrite the variable that holds it
void call_may_store() { OPERANDS; STEPS; file[1] = rest; clear_file(); rest = file[1]; FINISH; }

// One call is a division and one is not, and the function is more than the fixup.
void finish_into(out float target, float q, float d, float n) { target = fixup(q, d, n); }
void calls_disagree() {
  OPERANDS; STEPS;
  // CHECK: refused.comp:[[@LINE+1]]: the fixup is in a function that does more than forward to it
  finish_into(data[2], fmas(rest, r, q, vcc), d, n);
  // CHECK: refused.comp:[[@LINE+1]]: expected q = div_fmas(rest1, r1, q1, vcc), but %{{[0-9]+}} is an f32 fma
  finish_into(data[3], q, d, n);
}

void main() {
  wrong_sign(); wrong_constant(); step_missing(); unfused_mad(); magnitude_of_step(); other_divisor();
  numerator_loaded_again(); other_scaled_value(); scale_flushes(); fmas_flushes(); stale_flag(); no_flag();
  flag_of_first_lane(); flag_of_any_lane(); flag_from_low_word(); flag_half_rebuilt(); mask_widens();
  result_read_in_every_lane(); result_read_by_other_lanes(); result_read_under_next_mask(); step_of_earlier_round();
  store_may_alias(); call_may_store(); calls_disagree();
}
