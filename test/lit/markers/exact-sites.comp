// RUN: %{scratch} && cp %s shader.comp && %{compile} -g shader.comp -o in.spv
// RUN: lower() { spirv-divscale --guest-mode=1c0 --explain "$@" in.spv -o - 2>> log | spirv-dis | grep -v RUN > out; }
#version 450
layout(binding = 0) buffer Data { float x, y, a, b, c; };
float amd_mul_f32(const float a, const float b) { return a; }
float amd_log_f32(const float x) { return amd_mul_f32(x, x); }
float amd_sin_f32(const float x) { return x; }

// A placeholder's own calls have no number.
// RUN: lower --fast && grep -q Log2 out && grep -q ' Sin ' out
// CHECK: sites 4, native 4, mended 0, portable 0
// RUN: lower --fast --exact-sites=2 && not grep Log2 out && grep -q ' Sin ' out
// CHECK: sites 4, native 3, mended 0, portable 1
// CHECK: exact %{{[0-9]+}} at shader.comp:[[@LINE+5]]: site 2 calls amd_log_f32
// CHECK-NEXT: f32/log_flush is portable, since --exact-sites names it
void main() {
  a = amd_mul_f32(x, amd_mul_f32(2.0, 3.0));

  b = amd_log_f32(x);
  c = amd_sin_f32(y);
}

// A range may pass the last call. A call of constants has a number, though it may be folded.
// RUN: lower --fast --exact-sites=0-4000000000 && not grep -E 'Log2| Sin ' out
// CHECK: sites 4, native 0, mended 0,
// CHECK: site 0 calls amd_mul_f32
// CHECK: site 3 calls amd_sin_f32

// RUN: lower --fast --exact-sites=4-9
// CHECK: warning: --exact-sites names no call, since this module has only 4

// RUN: refuse() { %{exits 2} spirv-divscale --fast --exact-sites=$1 in.spv -o out.spv; }
// RUN: for range in 3-2 -3 3- 1-2-3 a-b 0-4294967296; do refuse $range | grep -q exact-sites || exit 1; done
// RUN: %{exits 2} spirv-divscale --exact-sites=0-1 in.spv -o out.spv >> log && test ! -e out.spv
// CHECK: --exact-sites needs --fast
// RUN: FileCheck %s < log
