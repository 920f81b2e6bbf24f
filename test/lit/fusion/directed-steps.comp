// Native steps round as their div_fmas does.
// RUN: %{scratch}
// RUN: lower() { %{compile} -I%S/Inputs $1 %s -o in.spv && spirv-divscale --emit=text "${@:2}" in.spv -o - 2>&1; }
// RUN: lower '' --guest-mode=3f3 | FileCheck %s -DMODE=preserve_rtz --implicit-check-not=warning
// RUN: lower -Damd_div_fmas_f32=amd_div_fmas_f32_mode3f1 | FileCheck %s -DMODE=preserve_rtp --implicit-check-not=warning
// RUN: lower -Damd_div_fmas_f32=amd_div_fmas_f32_mode3f0 --guest-mode=3f3 | FileCheck %s -DMODE=preserve
// CHECK: "divscale.mul_f32_[[MODE]]@
// RUN: lower -DTWICE | grep 'warning: the steps before div_fmas .* are not known to be exact'
#version 450
#extension GL_GOOGLE_include_directive : require
#include "guest.glsl"

float amd_div_fmas_f32_mode3f2(const float a, const float b, const float c, const bool vcc) { return c; }

void main() {
  OPERANDS;
  STEPS;
  FINISH;
#ifdef TWICE
  data[3] = amd_div_fmas_f32_mode3f2(rest, r, q, vcc);
#endif
}
