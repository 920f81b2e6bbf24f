// The division that LLVM emits for AMD GPUs, one guest instruction a line. With -DNATIVE_STEPS the middle steps are
// plain SPIR-V, as emulators emit them.
#ifdef AS_REAL
#define NEG(x) (-(x))
#define ONE REAL(1)
#else
#define NEG(x) ((x) ^ SIGN_WORD)
#define ONE ONE_WORD
#endif

#ifdef NATIVE_STEPS
#define IN_REAL(x) TO_REAL(FROM_T(x))
#define RCP(x) TO_T(FROM_REAL(REAL(1) / IN_REAL(x)))
#define MUL(a, b) TO_T(FROM_REAL(IN_REAL(a) * IN_REAL(b)))
#define FMA(a, b, c) TO_T(FROM_REAL(fma(IN_REAL(a), IN_REAL(b), IN_REAL(c))))
#else
#define RCP MARKER(amd_rcp)
#define MUL MARKER(amd_mul)
#define FMA MARKER(amd_fma)
#endif

#if WIDTH == 32
#define REFINE                \
  r = FMA(e, r, r);           \
  T q = MUL(x, r);            \
  e = FMA(NEG(y), q, x);      \
  q = FMA(e, r, q);
#else
#define REFINE                \
  r = FMA(r, e, r);           \
  e = FMA(NEG(y), r, ONE);    \
  r = FMA(r, e, r);           \
  T q = MUL(x, r);
#endif

// A macro, so that a constant divisor is one where the markers are called.
#define RETURN_GUEST_QUOTIENT(n, d)                    \
  const T y = MARKER(amd_div_scale)(d, d, n);          \
  T r = RCP(y);                                        \
  const bool vcc = MARKER(amd_div_scale_vcc)(n, d, n); \
  const T x = MARKER(amd_div_scale)(n, d, n);          \
  T e = FMA(NEG(y), r, ONE);                           \
  REFINE                                               \
  e = FMA(NEG(y), q, x);                               \
  q = MARKER(amd_div_fmas)(e, r, q, vcc);              \
  return MARKER(amd_div_fixup)(q, d, n);

T divide_guest(const T n, const T d) { RETURN_GUEST_QUOTIENT(n, d) }
#if defined(PLACEHOLDER) && !defined(AS_REAL)
T divide_guest_by_constant(const T n, const T unused) { RETURN_GUEST_QUOTIENT(n, PLACEHOLDER) }
#endif
