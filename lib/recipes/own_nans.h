// Replaces a NaN that the device produced, whose bits are arbitrary, with the NaN that AMD's hardware gives.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// If the result is a NaN, returns the first operand that is a NaN, or else the default NaN. Finite operands must give
// none.
Bits with_own_nans(const Setting& setting, std::initializer_list<Real> operands, const Bits& result);

// The same for a root, which makes a NaN even of a finite operand.
Bits with_root_nans(const Setting& setting, const Real& x, const Bits& result);

// For a * b + c. The product's NaNs take precedence over the addend's.
Bits with_product_sum_nans(const Setting& setting, const Real& a, const Real& b, const Real& c,
                           const Bool& product_is_nan, const Bits& result);
Bits with_product_sum_nans(const Setting& setting, const Real& a, const Real& b, const Real& c, const Bits& result);

// The cheapest test for a NaN, where nothing else needs the value's magnitude. Native code compares the float with
// itself. Other code shifts the sign out, since NVIDIA can give a shift to its multiplier, which is less busy.
Bool is_nan_alone(const Setting& setting, const Real& x);

}  // namespace divscale::recipes
