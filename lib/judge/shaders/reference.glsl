// docs/division.md in plain integers, one quotient bit at a time, for the checks that run on the device alone.
// Slow and obvious, and shares nothing with the recipes. `flush` comes from the includer.
#if WIDTH == 64
#define U uint64_t
const int M = 52, BIAS = 1023, GAP = 768, K = 128, TINY = 53, MANUAL_TINY = 53;
#elif WIDTH == 32
#define U uint
const int M = 23, BIAS = 127, GAP = 96, K = 64, TINY = 24, MANUAL_TINY = 23;
#else
#define U uint
const int M = 10, BIAS = 15;
#endif

const U HIDDEN = U(1) << M, SIGN = U(1) << (WIDTH - 1), QUIET = HIDDEN >> 1;
const U INF = U(2 * BIAS + 1) << M, UNIT = U(BIAS) << M, QNAN = SIGN | INF | QUIET;

U magnitude(U x) { return x & ~SIGN; }
int e(U x) { return int(magnitude(x) >> M); }
U flushed(U x) { return flush && e(x) == 0 ? x & SIGN : x; }

// Of a finite value that is not zero: the significand, normalised, and the exponent field that goes with it.
U significand(U x, out int exponent) {
  U m = e(x) == 0 ? magnitude(x) : x & (HIDDEN - 1) | HIDDEN;
  for (exponent = max(e(x), 1); m < HIDDEN; exponent--) m <<= 1;
  return m;
}

// Rounds a normalised significand that has two more bits, of which the last is sticky.
U pack(U sign, int exponent, U m, bool flushes) {
  if (exponent > 2 * BIAS) return sign | INF;
  if (flushes && exponent < 1) return exponent == 0 && m + 2 >= 8 * HIDDEN ? sign | HIDDEN : sign;
  for (exponent = max(exponent, -M - 4); exponent < 1; exponent++) m = m >> 1 | m & 1;
  const bool up = (m & 3) == 3 || (m & 7) == 6;
  return sign | (U(exponent - 1) << M) + (m >> 2) + U(up);
}

// Takes its operands as they are.
U quotient_of(U n, U d, bool flushes) {
  const U sign = (n ^ d) & SIGN, a = magnitude(n), b = magnitude(d);
  if (a > INF) return n | QUIET;
  if (b > INF) return d | QUIET;
  if (a == b && (a == 0 || a == INF)) return QNAN;
  if (a == INF || b == 0) return sign | INF;
  if (a == 0 || b == INF) return sign;

  int n_exponent, d_exponent;
  U remainder = significand(n, n_exponent), quotient = 0;
  const U divisor = significand(d, d_exponent);
  if (remainder < divisor) remainder <<= 1, n_exponent--;
  for (int i = 0; i < M + 2; i++) {
    const bool fits = remainder >= divisor;
    quotient = quotient << 1 | U(fits);
    remainder = (fits ? remainder - divisor : remainder) << 1;
  }
  return pack(sign, n_exponent - d_exponent + BIAS, quotient << 1 | U(remainder != 0), flushes);
}

U reference_div(U n, U d) { return quotient_of(flushed(n), flushed(d), flush); }

#if WIDTH != 16
// Both give the multiple of K by which to scale.
int hardware_row(U s, U d, U n, out bool flag) {
  const int gap = e(n) - e(d);
  flag = abs(gap) >= GAP;
  if (gap >= GAP) return s == d ? 1 : 0;
  if (e(d) == 0) return 1;
  if (e(d) >= 2 * BIAS - 1) return gap > -GAP || s == d ? -1 : 0;
  if (gap <= -GAP) return s == d ? 0 : 1;
  return e(n) <= TINY ? 1 : 0;
}

int manual_row(U s, U d, U n, out bool flag) {
  const bool finite = magnitude(d) < INF;
  const bool tiny_one = finite && e(quotient_of(UNIT, d, false)) == 0, tiny_n = finite && e(quotient_of(n, d, false)) == 0;
  flag = magnitude(d) != 0 && magnitude(n) != 0;
  if (e(n) - e(d) >= GAP) return s == d ? 1 : 0;
  flag = flag && e(d) != 0 && tiny_n;
  if (e(d) == 0) return 1;
  if (tiny_one && tiny_n) return s == d ? 1 : 0;
  if (tiny_one) return -1;
  if (tiny_n) return s == n ? 1 : 0;
  return e(n) <= MANUAL_TINY ? 1 : 0;
}

U reference_scale(U s, U d, U n, bool manual, out bool flag) {
  s = flushed(s), d = flushed(d), n = flushed(n);
  const int k = K * (manual ? manual_row(s, d, n, flag) : hardware_row(s, d, n, flag));
  if (magnitude(d) == 0 || magnitude(n) == 0) return manual ? magnitude(QNAN) : QNAN;
  if (magnitude(s) > INF) return s | QUIET;
  if (magnitude(s) == 0 || magnitude(s) == INF) return s;
  int exponent;
  const U m = significand(s, exponent);
  return pack(s & SIGN, exponent + k, m << 2, flush);
}
#endif

#if WIDTH == 32
const int DOWN = 0, UP = 1, TOWARD_ZERO = 2, NEAREST_EVEN = 3, NEAREST_AWAY = 4;
const uint WHOLE = 1u << 30;

// For 0 < |x| < 2^23: the whole part, and the rest in units of 2^-30 with a sticky last bit.
uint split(uint x, out uint rest) {
  int exponent;
  const uint m = significand(x, exponent);
  const int below = BIAS + M - exponent;
  const int lost = min(below - 30, 31);
  rest = lost <= 0 ? m << -lost & (WHOLE - 1u) : m >> lost | uint(m >> lost << lost != m);
  return below > M ? 0u : m >> below;
}

// For 0 < m < 2^31.
uint from_integer(uint sign, uint m, int scale) {
  const int excess = findMSB(m) - (M + 2);
  return pack(sign, BIAS + findMSB(m) + scale, excess <= 0 ? m << -excess : m >> excess | uint(m >> excess << excess != m), flush);
}

uint reference_to_integer(uint x, int direction) {
  x = flushed(x);
  if (magnitude(x) > INF) return x | QUIET;
  if (magnitude(x) == 0u || e(x) >= BIAS + M) return x;
  uint rest, whole = split(x, rest);
  if (direction == (x >= SIGN ? DOWN : UP)) whole += uint(rest != 0u);
  if (direction == NEAREST_EVEN) whole += uint(rest + whole % 2u > WHOLE / 2u);
  if (direction == NEAREST_AWAY) whole += uint(rest >= WHOLE / 2u);
  return whole == 0u ? x & SIGN : from_integer(x & SIGN, whole, 0);
}

uint reference_fract(uint x) {
  x = flushed(x);
  if (magnitude(x) >= INF) return QNAN;
  if (x < UNIT) return x;
  if (magnitude(x) == 0u || e(x) >= BIAS + M) return 0u;
  uint rest;
  split(x, rest);
  return rest == 0u ? 0u : from_integer(0u, x >= SIGN ? WHOLE - rest : rest, -30);
}
#endif
