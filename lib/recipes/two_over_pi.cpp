#include "recipes/two_over_pi.h"

#include "recipes/coefficients.h"

namespace divscale::recipes {
namespace {

// The 96 bits that start in word `index` of the table. Each bit of the index halves the words that are left.
Bits three_words_from(const Uint& index) {
  constexpr size_t wanted = 3;
  std::vector<Uint> words(coefficients::two_over_pi.begin(), coefficients::two_over_pi.end());
  words.resize(64 + wanted);
  for (uint32_t step = 32; step != 0; step /= 2) {
    for (size_t i = 0; i + 1 < step + wanted; ++i) words[i] = select((index & step) != 0, words[i + step], words[i]);
  }
  return Bits::generate(wanted, [&](size_t i) { return words[wanted - 1 - i]; });
}

}  // namespace

Bits segment_of_two_over_pi(const Setting& s, const Real& x, const Bits& segment) {
  constexpr int last_unshifted_exponent = 1077;
  constexpr int first_scaled_exponent = 1968;
  const Format& f = s.format;
  const Int skipped = as_int((segment[0] & 31) * static_cast<uint32_t>(f.precision())) +
                      max(f.exponent(x) - last_unshifted_exponent, 0);
  const Uint place = as_uint(min(skipped, static_cast<int>(32 * coefficients::two_over_pi.size())));
  const Bits window = (shift_left(three_words_from(place >> 5), as_int(place & 31)) >> (96 - f.precision())).resized(2);

  const Int shift = f.fraction_bits() - highest_bit(window);
  const Int exponent =
      select(f.exponent(x) >= first_scaled_exponent, Int(f.bias() + 127), Int(f.bias() - 1)) - skipped - shift;
  const Unpacked value{exponent, shift_left(window, shift) << least_guard_bits, least_guard_bits};
  return select(window == 0, 0, round_and_pack(f, {s.mode.denorm, Rounding::TowardZero}, 0, value, Range::Any));
}

}  // namespace divscale::recipes
