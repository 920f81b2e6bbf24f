// The exact terms of a sum, in wide integers, and their sum, rounded once.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes::in_integers {

// An exact value in a wide integer, whose third bit from the top is worth 2^(exponent - bias). No higher bit is set, so
// two terms add without overflow.
struct Term {
  Bool negative;
  Int exponent;
  Bits significand;
};

constexpr int unit_bit(size_t words) { return static_cast<int>(32 * words) - 3; }
constexpr size_t product_words(const Format& f) { return static_cast<size_t>(f.width() / 16); }

// An operand as the mode reads it. A subnormal keeps its leading zeros, since a sum is normalized anyway.
Unpacked read_as_stored(const Setting& setting, const Bits& x, Range range);
Term term_of(const Setting& setting, const Bits& x, size_t words, Range range);

// If both factors are normal, the product's leading one is at the unit bit or one below it.
Term product_of(const Setting& setting, const Bits& a, const Bits& b, Range range);

// The upper words of a term, as many as the format has.
Bits narrowed(const Format& format, const Bits& wide);

// For a term that is not zero, and may have carried into the next bit.
Bits normalize_and_round(const Setting& setting, const Bits& sign, const Int& exponent, const Bits& significand,
                         Range range);

// (x + y) * 2^k in the setting's format, or `zero` if the terms cancel.
Bits rounded_sum(const Setting& setting, const Term& x, const Term& y, const Int& k, const Bits& zero, Range range);

}  // namespace divscale::recipes::in_integers
