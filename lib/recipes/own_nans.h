// AMD's NaNs, for a result whose own NaN says only that it is one.
#pragma once

#include "recipes/setting.h"

namespace divscale::recipes {

// The first operand that is a NaN, or else the default one.
Bits with_own_nans(const Setting& setting, std::initializer_list<Real> operands, const Bits& result);

// Of a * b + c. The product's NaNs come before the addend's.
Bits with_product_sum_nans(const Setting& setting, const Real& a, const Real& b, const Real& c,
                           const Bool& product_is_nan, const Bits& result);
Bits with_product_sum_nans(const Setting& setting, const Real& a, const Real& b, const Real& c, const Bits& result);

// The cheapest test for a NaN, where nothing else needs the value's magnitude. Native code compares the float with
// itself. Other code shifts the sign out, since NVIDIA can give a shift to its multiplier, which is less busy.
Bool is_nan_alone(const Setting& setting, const Real& x);

}  // namespace divscale::recipes
