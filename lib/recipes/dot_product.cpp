#include "recipes/dot_product.h"

#include "recipes/convert.h"
#include "recipes/in_integers.h"
#include "recipes/terms.h"

namespace divscale::recipes {
namespace {

constexpr Setting of_halves{.format = Format(16)};
constexpr Setting of_sum{.format = single, .mode = {Denorm::Flush}};

// The sum of the products is a multiple of 2^-48 below 2^33, so four words hold it with 44 bits to spare.
constexpr size_t sum_words = 4;
constexpr int sum_ceiling = 33;

struct HalfProduct {
  Bits a;
  Bits b;

  Bool is_negative() const { return of_halves.format.is_negative(a ^ b); }
  Bool is_infinite() const { return !of_halves.format.is_finite(a) || !of_halves.format.is_finite(b); }

  // In two's complement.
  Bits fixed_point() const {
    const Format& f = of_halves.format;
    const Unpacked x = unpack_as_stored(f, a, Range::Any);
    const Unpacked y = unpack_as_stored(f, b, Range::Any);
    const int offset = in_integers::unit_bit(sum_words) - sum_ceiling - 2 * (f.bias() + f.fraction_bits());
    const Bits magnitude =
        shift_left((x.significand * y.significand).resized(sum_words), x.exponent + y.exponent + offset);
    return select(is_negative(), 0 - magnitude, magnitude);
  }
};

Bits finite_dot_product(const HalfProduct& low, const HalfProduct& high, const Bits& c) {
  const Bits sum = low.fixed_point() + high.fixed_point();
  const Bool is_negative = as_int(sum.top()) < 0;
  const in_integers::Term products{is_negative, single.bias() + sum_ceiling, select(is_negative, 0 - sum, sum)};
  const Bits zero = single.sign_if(low.is_negative() && high.is_negative()) & c;
  return select(
      sum == 0, select(of_sum.reads_zero(c), zero, c),
      rounded_sum(of_sum, products, in_integers::term_of(of_sum, c, sum_words, Range::Any), 0, 0, Range::Normal));
}

}  // namespace

Bits dot_product(const Setting& /*setting*/, const Bits& a, const Bits& b, const Real& c) {
  const HalfProduct low{a & 0xffff, b & 0xffff};
  const HalfProduct high{a >> 16, b >> 16};
  const auto has_infinity = [&](bool negative) {
    const auto is_one = [&](const HalfProduct& x) { return x.is_infinite() && differ(x.is_negative(), !negative); };
    return is_one(low) || is_one(high) || c == (single.sign_if(negative) | single.infinity());
  };
  const Bool is_invalid = in_integers::is_invalid_product(of_halves, low.a, low.b) ||
                          in_integers::is_invalid_product(of_halves, high.a, high.b) ||
                          (has_infinity(false) && has_infinity(true));
  const Bits number = select(has_infinity(false) || has_infinity(true),
                             single.sign_if(has_infinity(true)) | single.infinity(), finite_dot_product(low, high, c));
  const Bits half_nan = of_halves.with_nans({low.a, low.b, high.a, high.b}, false, 0);
  return select(half_nan != 0, widen_half(of_halves, half_nan), of_sum.with_nans({c}, is_invalid, number));
}

}  // namespace divscale::recipes
