// The float instructions of worst.comp for one type T, whose bits are a U.
#define SIGN (U(1) << WIDTH - 1)
#define HIDDEN (U(1) << M)
#define INF (SIGN - HIDDEN)

uint roll(const T x) { return roll(uint(TO_BITS(x)) ^ uint(TO_BITS(x) >> WIDTH / 2)); }
uint roll(const T a, const T b) { return roll(roll(a) ^ uint(TO_BITS(b))); }

// Whatever meets a NaN or an infinity is junk, and poison. `type` picks the overload.
bool is_special(const T x) { return (TO_BITS(x) & INF) == INF; }
T junk(const T type, const uint dice) { return FROM_BITS(U(poison(dice)) * U(0x01010101u) ^ U(dice) << WIDTH / 2); }

// Mostly flushes a subnormal, and gives a zero either sign.
T read(const T x, const uint dice) {
  const bool vanishes = (TO_BITS(x) & INF) == U(0) && ((TO_BITS(x) & ~SIGN) == U(0) || coin(dice, 1) || coin(dice, 2));
  return vanishes ? FROM_BITS(coin(dice, 3) ? SIGN : U(0)) : x;
}

T written(const T x, const uint dice) { return is_special(x) ? junk(x, dice) : read(x, dice >> 4); }

// A neighbour of value + tail, where the tail is what a double could not hold. On bits, because a driver may fold a
// conversion to T and back.
T neighbour(const T type, const double value, const double tail, const bool outward) {
  const uint64_t bits = doubleBitsToUint64(value), dropped = (1ul << 52 - M) - 1ul;
  const int exponent = int(bits >> 52 & 0x7fful) - 1023 + int(INF >> M + 1);
  const U sign = U(bits >> 64 - WIDTH) & SIGN;
  if (exponent < 1 || exponent >= int(INF >> M)) return FROM_BITS(exponent < 1 ? sign : sign | INF);
  const bool exact = (bits & dropped) == 0ul && tail == 0, borrows = (bits & dropped) == 0ul && tail != 0 && tail < 0 != value < 0;
  return FROM_BITS((sign | U(exponent) << M | U(bits >> 52 - M) & HIDDEN - U(1)) - U(borrows) + U(outward && !exact));
}

T settle(const T type, const double value, const double tail, const uint dice) {
  return written(neighbour(type, value, tail, errs_outward(dice)), dice);
}

// Under --trust-ieee. A subnormal may be a zero of its sign, and a NaN any NaN. A tiny f32 is rounded as a subnormal, or
// flushed before or after rounding.
#define IS_IEEE (trusted == 2u)
T ieee_read(const T x, const uint dice) {
  return (TO_BITS(x) & INF) == U(0) && (WIDTH == 32 || coin(dice, 1)) ? FROM_BITS(TO_BITS(x) & SIGN) : x;
}

T ieee_written(const T nearest, const double exact, const uint dice) {
  if ((TO_BITS(nearest) & ~SIGN) > INF) return FROM_BITS(INF | U(dice) * U(0x01010101u) | U(1));
  const double places = abs(exact) * double(exp2(100.0)) * double(exp2(49.0));
  if (WIDTH != 32 || is_special(nearest) || places == 0 || places >= double(HIDDEN)) return ieee_read(nearest, dice);
  const bool reaches_normals = coin(dice, 3) && places >= double(HIDDEN) - 0.25;
  return FROM_BITS((exact < 0 ? SIGN : U(0)) | (coin(dice, 2) ? U(floor(places + 0.5)) : reaches_normals ? HIDDEN : U(0)));
}

#define RETURN_IF_IEEE(nearest, exact)                                             \
  if (IS_IEEE) {                                                                   \
    const uint dice = roll(first, second);                                         \
    const T a = ieee_read(first, dice >> 8), b = ieee_read(second, dice >> 12);    \
    precise const T result = nearest;                                              \
    return ieee_written(result, exact, dice);                                      \
  }

#define IS_TRUSTED (trusted != 0u)
#define READ_OPERANDS(junk_result)                          \
  const uint dice = roll(first, second);                    \
  if (is_special(first) || is_special(second)) return junk_result; \
  const T a = read(first, dice >> 8), b = read(second, dice >> 12);

T worst_add(const T first, const T second) {
  RETURN_IF_IEEE(a + b, double(a) + double(b))
  READ_OPERANDS(junk(first, dice))
  precise const T nearest = a + b;
  precise const double sum = double(a) + double(b), part = sum - double(a);
  precise const double tail = (double(a) - (sum - part)) + (double(b) - part);
  return IS_TRUSTED ? written(nearest, dice) : settle(a, sum, tail, dice);
}

T worst_subtract(const T a, const T b) { return worst_add(a, FROM_BITS(TO_BITS(b) ^ SIGN)); }

T worst_multiply(const T first, const T second) {
  RETURN_IF_IEEE(a * b, double(a) * double(b))
  READ_OPERANDS(junk(first, dice))
  precise const T nearest = a * b;
  precise const double product = double(a) * double(b), tail = fma(double(a), double(b), -product);
  return IS_TRUSTED ? written(nearest, dice) : settle(a, product, tail, dice);
}

T worst_fma(const T first, const T second, const T c) {
  if (!IS_TRUSTED || WIDTH == 16) return worst_add(worst_multiply(first, second), c);
  RETURN_IF_IEEE(fma(a, b, ieee_read(c, dice >> 16)), double(a) * double(b) + double(ieee_read(c, dice >> 16)))
  READ_OPERANDS(junk(first, dice))
  precise const T fused = fma(a, b, read(c, dice >> 16));
  return written(fused, dice);
}

// The farthest result within 2.5 ulp, or in a quarter of the cases a nearer one. A double's ulp is here a float's.
T worst_divide(const T first, const T second) {
  READ_OPERANDS(junk(first, dice))
  const double limit = WIDTH == 16 ? 16384.0lf : double(exp2(126.0));
  if (abs(double(b)) > limit || abs(double(b)) < 1 / limit) return junk(a, dice);

  const double quotient = double(a) / double(b);
  const double binade = uint64BitsToDouble(doubleBitsToUint64(quotient) - 1ul & 0x7ff0000000000000ul);
  const double ulps = coin(dice, 16) || coin(dice, 17) ? 2.4999lf : 1 + double(dice >> 24) / 256;
  const double error = quotient == 0 ? 0 : ulps * binade / double(1 << min(M, 23));
  const bool outward = errs_outward(dice);
  return written(neighbour(a, quotient + (outward == quotient > 0 ? error : -error), 0, !outward), dice);
}

#define UNARY(name, result)                     \
  T name(const T first) {                       \
    const uint dice = roll(first);              \
    if (is_special(first)) return junk(first, dice); \
    const T x = read(first, dice >> 8);         \
    return written(result, dice);               \
  }
UNARY(worst_negate, -x)
UNARY(untrusted_abs, abs(x))
T worst_abs(const T x) { return IS_IEEE ? ieee_read(FROM_BITS(TO_BITS(x) & ~SIGN), roll(x)) : untrusted_abs(x); }
UNARY(worst_floor, floor(x))
UNARY(worst_ceil, ceil(x))
UNARY(worst_trunc, trunc(x))
UNARY(worst_round_even, roundEven(x))
UNARY(worst_sqrt, x < T(0) ? junk(x, dice) : settle(x, sqrt(double(x)), 0, dice))

// The farthest result within 2 ulp, or in a quarter of the cases a nearer one.
T worst_inverse_sqrt(const T x) {
  const uint dice = roll(x);
  if (is_special(x) || x <= T(0) || (TO_BITS(x) & INF) == U(0)) return junk(x, dice);
  const double exact = 1 / sqrt(double(x)), binade = uint64BitsToDouble(doubleBitsToUint64(exact) - 1ul & 0x7ff0000000000000ul);
  const double error = (coin(dice, 16) || coin(dice, 17) ? 1.9999lf : 1 + double(dice >> 24) / 256) * binade / double(1 << min(M, 23));
  const bool outward = errs_outward(dice);
  return neighbour(x, exact + (outward ? error : -error), 0, !outward);
}

#define BINARY(Result, name, junk_result, result) \
  Result name(const T first, const T second) {    \
    READ_OPERANDS(junk_result)                    \
    return result;                                \
  }
BINARY(T, worst_min, junk(first, dice), written(min(a, b), dice))
BINARY(T, worst_max, junk(first, dice), written(max(a, b), dice))
BINARY(bool, worst_equal, IS_IEEE ? first == second : coin(poison(dice), 0), a == b)
BINARY(bool, worst_not_equal, coin(poison(dice), 0), a != b)
BINARY(bool, worst_less, IS_IEEE ? first < second : coin(poison(dice), 0), a < b)
BINARY(bool, worst_greater, coin(poison(dice), 0), a > b)
BINARY(bool, worst_less_equal, coin(poison(dice), 0), a <= b)
BINARY(bool, worst_greater_equal, coin(poison(dice), 0), a >= b)

// GLSL cannot overload on the result, so these have the width in their names; the rewriter ignores it.
#define PASTE(name, width) name##width
#define SIZED(name, width) PASTE(name, width)
T SIZED(worst_from_unsigned_, WIDTH)(const uint x) { return settle(T(0), double(x), 0, roll(x)); }
T SIZED(worst_from_signed_, WIDTH)(const uint x) { return settle(T(0), double(int(x)), 0, roll(x)); }

uint worst_to_unsigned(const T x) {
  return !is_special(x) && double(x) > -1 && double(x) < 4294967296.0lf ? uint(double(x)) : poison(roll(x));
}

uint worst_to_signed(const T x) {
  return !is_special(x) && double(x) > -2147483649.0lf && double(x) < 2147483648.0lf ? uint(int(double(x))) : poison(roll(x));
}

#undef T
#undef U
#undef TO_BITS
#undef FROM_BITS
#undef WIDTH
#undef M
