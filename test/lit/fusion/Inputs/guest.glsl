// Placeholders, and a division whose parts a test can change one at a time.
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float data[]; };

#define MARKERS(T, W)                                                                   \
  T amd_div_scale_f##W(const T s, const T d, const T n) { return s; }                   \
  bool amd_div_scale_vcc_f##W(const T s, const T d, const T n) { return false; }        \
  T amd_div_fmas_f##W(const T a, const T b, const T c, const bool vcc) { return c; }    \
  T amd_div_fixup_f##W(const T q, const T d, const T n) { return q; }                   \
  T amd_rcp_f##W(const T x) { return x; }                                               \
  T amd_mul_f##W(const T a, const T b) { return a; }                                    \
  T amd_fma_f##W(const T a, const T b, const T c) { return c; }
MARKERS(float, 32)
MARKERS(double, 64)

#define scale amd_div_scale_f32
#define scale_vcc amd_div_scale_vcc_f32
#define fmas amd_div_fmas_f32
#define fixup amd_div_fixup_f32

#define OPERANDS float n = data[0], d = data[1], sd, sn, r, e, q, rest; bool vcc
#define SCALE sd = scale(d, d, n); sn = scale(n, d, n); vcc = scale_vcc(n, d, n)
#define RECIPROCAL r = 1.0 / sd; e = fma(-sd, r, 1.0); r = fma(e, r, r)
#define QUOTIENT q = sn * r; rest = fma(-sd, q, sn); q = fma(rest, r, q); rest = fma(-sd, q, sn)
#define STEPS SCALE; RECIPROCAL; QUOTIENT
#define FINISH data[2] = fixup(fmas(rest, r, q, vcc), d, n)

// The same, as writes under an execution mask.
#define SET(target, value, mask) target = mix(target, value, mask)
#define MASKED_SCALE(m) SET(sd, scale(d, d, n), m); SET(sn, scale(n, d, n), m); vcc = m && scale_vcc(n, d, n)
#define MASKED_STEPS(m)                                                                                 \
  SET(r, 1.0 / sd, m); SET(e, fma(-sd, r, 1.0), m); SET(r, fma(e, r, r), m); SET(q, sn * r, m);         \
  SET(rest, fma(-sd, q, sn), m); SET(q, fma(rest, r, q), m); SET(rest, fma(-sd, q, sn), m);             \
  SET(q, fmas(rest, r, q, vcc), m)

#define LANE gl_SubgroupInvocationID
#define BITS floatBitsToUint
#define REAL uintBitsToFloat
