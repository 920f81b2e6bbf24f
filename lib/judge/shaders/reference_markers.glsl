// docs/markers.md for the sweeps of f16 and f32, in the manner of reference.glsl, on which it builds.
bool is_nan(uint x) { return magnitude(x) > INF; }
bool has_ieee() { return (mode & 0x200u) != 0u; }
uint passed(uint nan) { return has_ieee() ? nan | QUIET : nan; }

// m * 2^k, for an m that is not zero.
uint rounded(uint sign, uint64_t m, int k) {
  for (; m >= uint64_t(8u * HIDDEN); k++) m = m >> 1 | m & 1ul;
  for (; m < uint64_t(4u * HIDDEN); k--) m <<= 1;
  return pack(sign, BIAS + M + 2 + k, uint(m), flush);
}

// A finite x is this times 2^last_place(x).
uint units(uint x) { return magnitude(x) - uint(max(e(x) - 1, 0)) * HIDDEN; }
int last_place(uint x) { return max(e(x), 1) - BIAS - M; }

uint reference_ldexp(uint x, int k) {
  x = flushed(x);
  if (is_nan(x)) return passed(x);
  return magnitude(x) == 0u || magnitude(x) == INF ? x : rounded(x & SIGN, uint64_t(units(x)), last_place(x) + k);
}

#if WIDTH == 16
// In units of the smallest subnormal. An infinity is the next power of two.
int64_t value_of(uint x) { return int64_t(units(x)) * (x >= SIGN ? -1l : 1l) << last_place(x) - last_place(0u); }

uint reference_add(uint a, uint b) {
  a = flushed(a), b = flushed(b);
  if (is_nan(a) || is_nan(b)) return passed(is_nan(a) ? a : b);
  if (magnitude(a) == INF) return b == (a ^ SIGN) ? QNAN : a;
  if (magnitude(b) == INF) return b;
  const int64_t sum = value_of(a) + value_of(b);
  return sum == 0l ? a & b & SIGN : rounded(sum < 0l ? SIGN : 0u, uint64_t(abs(sum)), last_place(0u));
}

uint reference_mul(uint a, uint b) {
  a = flushed(a), b = flushed(b);
  if (is_nan(a) || is_nan(b)) return passed(is_nan(a) ? a : b);
  const uint sign = (a ^ b) & SIGN, product = units(a) * units(b);
  if (magnitude(a) == INF || magnitude(b) == INF) return product == 0u ? QNAN : sign | INF;
  return product == 0u ? sign : rounded(sign, uint64_t(product), last_place(a) + last_place(b));
}

// Less, equal, greater or unordered.
uint outcome_of(uint a, uint b) {
  const int64_t difference = value_of(flushed(a)) - value_of(flushed(b));
  return is_nan(a) || is_nan(b) ? 3u : difference < 0l ? 0u : difference == 0l ? 1u : 2u;
}

uint class_of(uint x) {
  if (is_nan(x)) return (x & QUIET) == 0u ? 0u : 1u;
  const uint size = magnitude(x) == INF ? 3u : e(x) != 0 ? 2u : magnitude(x) != 0u ? 1u : 0u;
  return x >= SIGN ? 5u - size : 6u + size;
}

uint reference_extreme(uint a, uint b, bool is_max) {
  a = flushed(a), b = flushed(b);
  if (has_ieee() && (class_of(a) == 0u || class_of(b) == 0u)) return passed(class_of(a) == 0u ? a : b);
  if (is_nan(a) || is_nan(b)) return is_nan(b) ? a : b;
  if (outcome_of(a, b) == 1u) return is_max ? a & b : a | b;
  return outcome_of(a, b) == 0u == is_max ? b : a;
}

uint reference_norm(uint x, int64_t scale) {
  const int64_t one = value_of(UNIT), value = clamp(value_of(flushed(x)), scale == 65535l ? 0l : -one, one);
  const int64_t product = abs(value) * scale, whole = product / one, twice_rest = 2l * (product - whole * one);
  return is_nan(x) ? 0u : uint(sign(value) * (whole + int64_t(twice_rest + whole % 2l > one))) & 0xffffu;
}

#else
// frexp's exponent.
int binade_of(uint x) {
  x = flushed(x);
  return magnitude(x) == 0u || magnitude(x) >= INF ? 0 : findMSB(units(x)) + 1 + last_place(x);
}

// Of a whole number. A NaN is as an infinity.
uint saturated(uint x, bool is_signed) {
  const int place = min(last_place(x), 16);
  const int64_t size = int64_t(place >= 0 ? uint64_t(units(x)) << place : uint64_t(units(x) >> min(-place, 31)));
  return uint(clamp(x >= SIGN ? -size : size, is_signed ? -0x80000000l : 0l, is_signed ? 0x7fffffffl : 0xffffffffl));
}

uint reference_nearest_upward(uint x) {
  const bool is_negative_tie = x >= SIGN && reference_fract(magnitude(x)) == UNIT - HIDDEN;
  return saturated(reference_to_integer(x, is_negative_tie ? UP : NEAREST_AWAY), true);
}

// In units of the half's last place, which the carry may take to the next exponent or to infinity.
uint reference_to_half(uint x, const bool truncates) {
  const uint sign = x >> 16 & 0x8000u;
  if (is_nan(x)) return sign | 0x7e00u | x >> 13 & 0x3ffu;
  const int exponent = max(e(x) - BIAS + 15, 1), dropped = min(exponent - 25 - last_place(x), 30);
  const uint kept = units(x) >> dropped, twice_rest = 2u * (units(x) - (kept << dropped));
  if (truncates) return sign | min(uint(exponent - 1 << 10) + kept, magnitude(x) == INF ? 0x7c00u : 0x7bffu);
  return sign | min(uint(exponent - 1 << 10) + kept + uint(twice_rest + kept % 2u > 1u << dropped), 0x7c00u);
}

uint64_t reference_to_double(uint x) {
  x = is_nan(x) ? passed(x) : flushed(x);
  int exponent = 2047 - 1023 + BIAS;
  uint m = x;
  if (magnitude(x) == 0u) exponent = BIAS - 1023;
  else if (magnitude(x) < INF) m = significand(x, exponent);
  return uint64_t(x >> 31) << 63 | uint64_t(exponent - BIAS + 1023) << 52 | uint64_t(m & HIDDEN - 1u) << 29;
}

uint64_t reference_integer_to_double(int64_t x) {
  uint64_t m = uint64_t(abs(x)), exponent = 1023ul + 52ul;
  for (; m != 0ul && m < 1ul << 52; m <<= 1) exponent--;
  return x == 0l ? 0ul : uint64_t(x < 0l) << 63 | (exponent - 1ul << 52) + m;
}

uint reference_rcp(uint x) { return is_nan(x) ? passed(x) : quotient_of(UNIT, e(x) == 0 ? x & SIGN : x, true); }

// The integer root of m * 2^36, or of 2^86 / m, with a sticky bit.
uint reference_root(uint x, bool is_reciprocal) {
  if (is_nan(x)) return passed(x);
  if (e(x) == 0) return x & SIGN | (is_reciprocal ? INF : 0u);
  if (x >= INF) return x != INF ? QNAN : is_reciprocal ? 0u : INF;
  const int odd = last_place(x) & 1, half_place = (last_place(x) - odd) / 2;
  const uint64_t m = uint64_t(units(x) << odd), rest = (1ul << 50) % m << 36;
  const uint64_t square = is_reciprocal ? ((1ul << 50) / m << 36) + rest / m : m << 36;
  uint64_t root = 0ul;
  for (uint64_t bit = 1ul << 31; bit != 0ul; bit >>= 1) root |= (root | bit) * (root | bit) <= square ? bit : 0ul;
  const bool is_exact = root * root == square && (!is_reciprocal || rest % m == 0ul);
  return rounded(0u, root | uint64_t(!is_exact), is_reciprocal ? -half_place - 43 : half_place - 18);
}

uint infinity_to(uint x, uint replacement) { return magnitude(x) == INF ? x & SIGN | replacement : x; }
#endif
