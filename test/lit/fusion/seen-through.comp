// Each function holds one division, in a spelling that must fuse, and of which no step may remain.
// RUN: glslangValidator -V --target-env vulkan1.1 -I%S/Inputs %s -o %t.spv
// RUN: spirv-divscale --require-fused --explain --emit=text %t.spv -o - 2>&1 | FileCheck %s
// RUN: spirv-divscale --require-fused --emit=text %t.spv -o - | FileCheck %s --check-prefix=GONE
// RUN: spirv-opt --ssa-rewrite %t.spv -o - | spirv-divscale --require-fused --explain - -o %t.out 2>&1 | FileCheck %s
// RUN: glslangValidator -V --target-env vulkan1.1 -gVS -I%S/Inputs %s -o %t.spv
// RUN: spirv-divscale --require-fused --explain --skip-validation %t.spv -o %t.out 2>&1 | FileCheck %s

// CHECK: fused 27,
// GONE-NOT: OpName {{.*}}{{scale_f|scale_vcc|fma|fixup|forward_}}
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_ARB_gpu_shader_int64 : require
#include "guest.glsl"

layout(push_constant) uniform Constants { float n, d; } constants;
float file[8];
uint exec_word;

void plain() { OPERANDS; STEPS; FINISH; }

void marker_steps() {
  OPERANDS; SCALE;
  r = amd_rcp_f32(sd); e = amd_fma_f32(-sd, r, 1.0); r = amd_fma_f32(e, r, r); q = amd_mul_f32(sn, r);
  rest = amd_fma_f32(-sd, q, sn); q = amd_fma_f32(rest, r, q); rest = amd_fma_f32(-sd, q, sn);
  FINISH;
}

void commuted() {
  OPERANDS; SCALE;
  r = 1.0 / sd; e = fma(-r, sd, 1.0); r = fma(r, e, r);
  q = r * sn; rest = fma(q, -sd, sn); q = fma(r, rest, q); rest = fma(sd, -q, sn);
  data[2] = fixup(fmas(r, rest, q, vcc), d, n);
}

void negations() {
  OPERANDS; SCALE;
  r = 1.0 / sd; e = fma(0.0 - sd, r, 1.0); r = fma(e, r, r);
  q = sn * r; rest = fma(sd * -1.0, q, sn); q = fma(rest, r, q); rest = fma(REAL(BITS(sd) + 0x80000000u), q, sn);
  FINISH;
}

void modifiers() {
  OPERANDS;
  sd = scale(-abs(d), REAL(BITS(d) | 0x80000000u), abs(n));
  sn = scale(REAL(bitfieldExtract(BITS(n), 0, 31)), -abs(-d), REAL(0x7fffffffu & BITS(n)));
  vcc = scale_vcc(d, REAL(bitfieldInsert(BITS(d), 1u, 31, 1)), abs(-n));
  RECIPROCAL; QUOTIENT;
  data[2] = fixup(fmas(rest, r, q, vcc), REAL(~(~BITS(d) & 0x7fffffffu)), abs(n));
}

void operands_loaded_again() {
  OPERANDS;
  sd = scale(constants.d, constants.d, constants.n); sn = scale(constants.n, constants.d, constants.n);
  vcc = scale_vcc(constants.n, constants.d, constants.n);
  RECIPROCAL; QUOTIENT;
  data[2] = fixup(fmas(rest, r, q, vcc), constants.d, constants.n);
}

void same_operand_twice() { OPERANDS; n = d; STEPS; vcc = false; FINISH; }

void vector_registers() {
  OPERANDS; STEPS;
  vec4 v = vec4(0.0);
  v.zx = vec2(rest, r); v.w = q; v = v.wzyx;
  data[2] = fixup(fmas(v.y, v.w, v.x, vcc), d, n);
}

void long_integers() {
  OPERANDS; STEPS;
  const uint64_t pair = uint64_t(BITS(rest)) << 32 | uint64_t(BITS(q));
  rest = REAL(uint(pair >> 32)); q = REAL(uint(pair));
  FINISH;
}

void stores_that_cannot_alias() {
  OPERANDS; file[uint(n)] = d; STEPS;
  file[1] = r; file[2] = 0.0; r = file[1]; file[1] = 0.0;
  FINISH;
}

void loop_in_between() { OPERANDS; STEPS; for (int i = 0; i < int(data[3]); i++) data[4 + i] = n; FINISH; }

// ---- Flags ----

void flag_in_integer() { OPERANDS; STEPS; uint bit = vcc ? 1u : 0u; vcc = bit == 1u; FINISH; }
void flag_by_extract() { OPERANDS; STEPS; vcc = subgroupBallotBitExtract(subgroupBallot(vcc), LANE); FINISH; }
void flag_by_inverse() { OPERANDS; STEPS; vcc = subgroupInverseBallot(subgroupBallot(vcc)); FINISH; }
void flag_by_division() { OPERANDS; STEPS; vcc = (subgroupBallot(vcc)[LANE / 32u] & 1u << LANE % 32u) != 0u; FINISH; }
void flag_in_wave32() { OPERANDS; STEPS; vcc = (subgroupBallot(vcc).x >> LANE & 1u) != 0u; FINISH; }
void flag_in_wave64() { OPERANDS; STEPS; vcc = (packUint2x32(subgroupBallot(vcc).xy) >> LANE & 1ul) != 0ul; FINISH; }
void flag_rebuilt() { OPERANDS; STEPS; vcc = (BITS(sd) == BITS(d)) != (BITS(n) == BITS(sn)); FINISH; }

void flag_masked_by_exec() {
  OPERANDS;
  const uvec4 exec = subgroupBallot(data[3] > 0.0);
  if (subgroupInverseBallot(exec)) { STEPS; vcc = subgroupInverseBallot(subgroupBallot(vcc) & exec); FINISH; }
}

// ---- Masks ----

void mask_read_each_time() {
  OPERANDS;
  exec_word = BITS(data[3]);
#define ACTIVE ((exec_word >> LANE & 1u) != 0u)
  MASKED_SCALE(ACTIVE); MASKED_STEPS(ACTIVE);
  SET(q, fixup(q, d, n), ACTIVE);
  if ((exec_word >> LANE & 1u) == 0u) return;
  data[2] = q;
}

void mask_narrows() {
  OPERANDS;
  const bool wide = data[3] > 0.0, narrow = wide && data[4] > 0.0;
  MASKED_SCALE(wide); MASKED_STEPS(narrow);
  data[2] = mix(n, fixup(q, d, n), narrow);
}

void result_clamped() {
  OPERANDS;
  const bool exec = data[3] > 0.0;
  MASKED_SCALE(exec); MASKED_STEPS(exec);
  q = fixup(q, d, n);
  data[2] = mix(n, mix(clamp(q, 0.0, 1.0), 0.0, isnan(q)), exec);
}

void steps_inside_branches() {
  OPERANDS;
  const bool exec = data[3] > 0.0;
  if (exec) { SCALE; }
  if (exec) { RECIPROCAL; } else data[4] = 0.0;
  if (!exec) data[5] = 0.0; else { QUOTIENT; }
  if (exec) FINISH;
}

void result_unused() {
  OPERANDS;
  const bool exec = data[3] > 0.0;
  MASKED_SCALE(exec); MASKED_STEPS(exec);
  SET(q, fixup(q, d, n), exec);
}

// ---- Functions ----

uint forward_fixup(uint n, uint d, uint q) { return BITS(fixup(REAL(q), REAL(d), REAL(n))); }
uint forward_twice(uint q, uint d, uint n) { return forward_fixup(n, d, q); }
void forwarded() { OPERANDS; STEPS; data[2] = REAL(forward_twice(BITS(fmas(rest, r, q, vcc)), BITS(d), BITS(n))); }

float get(uint index) { return file[index]; }
void set(uint index, float value, bool exec) { if (!exec) return; file[index] = value; }
void numbered_registers() {
  OPERANDS; STEPS;
  const bool exec = data[3] > 0.0;
  set(3u, d, exec);
  set(4u, fixup(fmas(rest, r, q, vcc), get(3u), n), exec);
}

void finish_into(inout float target, float q, float d, float n, bool exec) { if (exec) target = fixup(q, d, n); }
void written_by_callee() {
  OPERANDS;
  const bool exec = data[3] > 0.0;
  MASKED_SCALE(exec); MASKED_STEPS(exec);
  finish_into(n, q, d, n, exec);
  data[2] = n;
}

void main() {
  plain(); marker_steps(); commuted(); negations(); modifiers(); operands_loaded_again(); same_operand_twice();
  vector_registers(); long_integers(); stores_that_cannot_alias(); loop_in_between();
  flag_in_integer(); flag_by_extract(); flag_by_inverse(); flag_by_division(); flag_in_wave32(); flag_in_wave64();
  flag_rebuilt(); flag_masked_by_exec();
  mask_read_each_time(); mask_narrows(); result_clamped(); steps_inside_branches(); result_unused();
  forwarded(); numbered_registers(); written_by_callee();
}
