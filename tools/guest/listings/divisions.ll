; Guest programs. Operands arrive in v0, v1, v2 (pairs for f64); the result leaves in v0.
; Each listing is LLVM 19's output for one GPU, less directives and comments:
;   llc-19 -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 divisions.ll -o - |
;     grep -E '^[a-z_0-9]+: +; @|^\s[vs]_' | sed 's/ *;.*//' > gfx700.s
define amdgpu_ps float @div(float %a, float %b) {
  %q = fdiv float %a, %b
  ret float %q
}
define amdgpu_ps float @div_flush(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %q = fdiv float %a, %b
  ret float %q
}
define amdgpu_ps float @rcp(float %a) {
  %q = fdiv float 1.0, %a
  ret float %q
}
define amdgpu_ps float @by15(float %a) {
  %q = fdiv float %a, 15.0
  ret float %q
}
define amdgpu_ps float @modifiers(float %a, float %b) {
  %n = fneg float %a
  %d = call float @llvm.fabs.f32(float %b)
  %q = fdiv float %n, %d
  ret float %q
}
define amdgpu_ps float @chain(float %a, float %b, float %c) {
  %n = fdiv float %a, %b
  %d = fdiv float %c, %b
  %q = fdiv float %n, %d
  ret float %q
}
define amdgpu_ps <2 x float> @div_f64(double %a, double %b) {
  %q = fdiv double %a, %b
  %pair = bitcast double %q to <2 x float>
  ret <2 x float> %pair
}
define amdgpu_ps <2 x float> @vec2(<2 x float> %a, float %b) {
  %v = insertelement <2 x float> undef, float %b, i32 0
  %w = insertelement <2 x float> %v, float %b, i32 1
  %q = fdiv <2 x float> %a, %w
  ret <2 x float> %q
}
define amdgpu_ps float @self(float %a) {
  %q = fdiv float %a, %a
  ret float %q
}
define amdgpu_ps float @three_over(float %a) {
  %q = fdiv float 3.0, %a
  ret float %q
}
define amdgpu_ps float @neg_rcp(float %a) {
  %q = fdiv float -1.0, %a
  ret float %q
}
define amdgpu_ps float @neg_div(float %a, float %b) {
  %d = fneg float %b
  %q = fdiv float %a, %d
  ret float %q
}
define amdgpu_ps float @neg_abs(float %a, float %b) {
  %x = call float @llvm.fabs.f32(float %a)
  %y = call float @llvm.fabs.f32(float %b)
  %d = fneg float %y
  %q = fdiv float %x, %d
  ret float %q
}
define amdgpu_ps float @neg_result(float %a, float %b) {
  %q = fdiv float %a, %b
  %r = fneg float %q
  ret float %r
}
define amdgpu_ps <2 x float> @mod_f64(double %a, double %b) {
  %n = fneg double %a
  %d = call double @llvm.fabs.f64(double %b)
  %q = fdiv double %n, %d
  %pair = bitcast double %q to <2 x float>
  ret <2 x float> %pair
}
define amdgpu_ps <2 x float> @mod2_f64(double %a, double %b) {
  %d = fneg double %b
  %n = call double @llvm.fabs.f64(double %a)
  %q = fdiv double %n, %d
  %pair = bitcast double %q to <2 x float>
  ret <2 x float> %pair
}
define amdgpu_ps <2 x float> @rcp_f64(double %a) {
  %q = fdiv double 1.0, %a
  %pair = bitcast double %q to <2 x float>
  ret <2 x float> %pair
}
define amdgpu_ps <2 x float> @by15_f64(double %a) {
  %q = fdiv double %a, 15.0
  %pair = bitcast double %q to <2 x float>
  ret <2 x float> %pair
}
define amdgpu_ps <2 x float> @self_f64(double %a) {
  %q = fdiv double %a, %a
  %pair = bitcast double %q to <2 x float>
  ret <2 x float> %pair
}
define amdgpu_ps <2 x float> @chain_f64(double %a, double %b) {
  %n = fdiv double %a, %b
  %d = fdiv double %b, %a
  %q = fdiv double %n, %d
  %pair = bitcast double %q to <2 x float>
  ret <2 x float> %pair
}
declare float @llvm.fabs.f32(float)
declare double @llvm.fabs.f64(double)
